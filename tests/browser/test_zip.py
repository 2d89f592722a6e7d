"""The zip, unpacked and read with no network, and the files that a reader takes from the book."""

import shutil
import zipfile
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import ROOT
from tests.browser.test_pages import untypeset
from tools.pack import NAME, pack
from tools.refresh import notebooks


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip")
    shutil.unpack_archive(pack(folder), folder)
    return folder / NAME


def test_the_zip_is_small_and_works_offline(page, unpacked):
    with zipfile.ZipFile(archive := unpacked.with_suffix(".zip")) as file:
        python = sum(
            each.compress_size for each in file.infolist() if "/optional/" in each.filename
        )
    assert archive.stat().st_size - python < 20_000_000 and python < 9_500_000
    page.context.set_offline(True)
    page.goto((unpacked / "index.html").as_uri())
    page.locator("article").get_by_role("link", name="Bayes’ theorem").last.click()
    page.locator("[data-explorer=baseRate]").scroll_into_view_if_needed()
    page.get_by_role("button", name="1 in 1,000").click()
    expect(page.locator("[data-view=baseRate] [role=status]")).to_contain_text("9.0%")
    assert untypeset(page) == []


@pytest.mark.parametrize(("language", "folder"), [("en", ""), ("zh", "zh")])
def test_the_zip_has_every_notebook_beside_the_wheel_that_the_front_page_gives(
    page, unpacked, language, folder
):
    def code(path):
        return [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]

    for path in notebooks(language):
        assert code(unpacked / folder / "notebooks" / path.name) == code(path)
    page.goto((unpacked / folder / "index.html").as_uri())
    with page.expect_download() as download:
        page.locator("article a[href$='.whl']").click()
    wheel = unpacked / folder / "notebooks" / download.value.suggested_filename
    assert download.value.path().read_bytes() == wheel.read_bytes()
    expect(page.locator("article")).to_contain_text(f"%pip install ./{wheel.name}")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_download_button_saves_the_notebook(page, book, language):
    notebook = notebooks(language)[5]  # it has Chinese in it
    page.goto(f"{book}/{notebook.relative_to(ROOT).with_suffix('.html').as_posix()}")
    page.locator(".nb-menu > summary").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="(.ipynb)" if language == "en" else "下载笔记本").click()
    assert download.value.suggested_filename == notebook.name
    assert download.value.path().read_bytes() == notebook.read_bytes()


def test_the_footer_leads_to_every_notice(page, unpacked):
    page.goto((unpacked / "index.html").as_uri())
    page.locator("footer a").first.click()
    expect(page.locator(":target")).to_have_id("licences")
    addresses = page.locator(":target td a").evaluate_all("links => links.map(a => a.href)")
    linked = {Path(url2pathname(urlsplit(address).path)) for address in addresses}
    assert linked == set(unpacked.glob("licenses/*/*"))

    kept = [ROOT / "LICENSE", *ROOT.glob("data/licenses/*"), *ROOT.glob("licenses/*/*")]
    assert {path.read_bytes() for path in kept} <= {path.read_bytes() for path in linked}
    assert "Apache License" in (unpacked / "licenses/scripts/mathjax.txt").read_text("utf-8")


def test_whatever_the_build_copies_from_a_package_has_a_notice(unpacked):
    kinds = (".js", ".css", ".svg", ".ttf", ".woff", ".woff2", ".png")
    shipped = {p.name: p for p in unpacked.glob("_static/**/*") if p.suffix in kinds}
    sources = {
        package.name.lower().replace("_", "-")
        for package in metadata.distributions()
        for file in package.files or []
        if file.name in shipped and file.read_binary() == shipped[file.name].read_bytes()
    }
    assert "sphinx-mathjax-offline" in sources

    noticed = {path.stem for path in unpacked.glob("licenses/scripts/*")}
    assert sources - noticed == {"sphinx-mathjax-offline"}  # it holds only MathJax

"""Binder, the pinned list, the wheel, and the buttons that lead back to the repository."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from email import message_from_bytes
from html import unescape
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from tools import oldest
from tools.book.repository import PLACE, repository_url, web_address
from tools.refresh import notebooks

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
URL = "https://github.com/owner/book"


def python(*arguments, cwd=ROOT, **environment):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("BOOK_")}
    command = [sys.executable, *map(str, arguments)]
    run = subprocess.run(command, cwd=cwd, env=inherited | environment, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    return run.stdout.decode()


def test_the_pinned_list_is_plain_and_covers_the_project():
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert all(pin.url is None and str(pin.specifier).startswith("==") for pin in pins)
    for group in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            versions = [str(pin.specifier)[2:] for pin in pins if pin.name == wanted.name]
            assert versions, f"{wanted} is not pinned. Run: make lock"
            assert all(version in wanted.specifier for version in versions)


def test_binder_installs_the_pinned_list_after_copying_the_source():
    options = ["--no-build", "--user-id", "1000", "--user-name", "jovyan"]
    dockerfile = python("-m", "repo2docker", *options, ".")
    install = re.search(r'pip install .*-r "\.binder/requirements\.txt"', dockerfile)
    assert re.search(r"COPY .* src/ ", dockerfile).start() < install.start()
    assert "py-2d3-2e11" in dockerfile  # its lock file for Python 3.11, with the name escaped
    included = re.search("^-r (.*)", (ROOT / ".binder" / "requirements.txt").read_text(), re.M)[1]
    assert (ROOT / ".binder" / included).samefile(ROOT / "requirements.txt")


def test_make_oldest_pins_every_lower_bound():
    assert len(oldest.pins()) == len(PROJECT["dependencies"])
    assert oldest.pin("scikit-learn>=1.6.1,<2") == "scikit-learn==1.6.1"
    with pytest.raises(ValueError, match="'pandas' with a lower bound"):
        oldest.pin("pandas")


@pytest.mark.parametrize(
    "installed", ["pandas 2.2.2", "scikit-learn 1.6.1", "ipywidgets 7.7.1", "traitlets 5.7.1"]
)
def test_the_library_accepts_what_colab_has(installed):
    name, version = installed.split()
    (wanted,) = (r for r in map(Requirement, PROJECT["dependencies"]) if r.name == name)
    assert version in wanted.specifier


def test_the_sdist_makes_a_wheel_that_carries_its_data_scripts_and_notices(tmp_path):
    (sdist,) = SdistBuilder(str(ROOT)).build(directory=str(tmp_path))
    shutil.unpack_archive(sdist, tmp_path / "sdist")
    (source,) = (tmp_path / "sdist").iterdir()
    (wheel,) = WheelBuilder(str(source)).build(directory=str(tmp_path), versions=["standard"])
    shutil.unpack_archive(wheel, tmp_path, "zip")
    code = "import nbcore.explorers, nbcore as nb\n"
    code += "print(nb.__file__, nb.datasets.load('votes')[0].shape)"
    assert (
        python("-c", code, cwd=tmp_path).strip()
        == f"{tmp_path / 'nbcore' / '__init__.py'} (435, 16)"
    )

    (info,) = tmp_path.glob("*.dist-info")
    licences = message_from_bytes((info / "METADATA").read_bytes())["License-Expression"]
    assert {"MIT", "GPL-2.0-only"} <= set(licences.split(" AND "))
    notices = [ROOT / "LICENSE", ROOT / "data" / "README.md"]
    for path in [*notices, *ROOT.glob("data/licenses/*"), *ROOT.glob("licenses/bundled/*")]:
        for folder in (source, info / "licenses"):
            assert (folder / path.relative_to(ROOT)).read_bytes() == path.read_bytes()


def test_every_bundled_library_has_a_notice():
    locked = json.loads((ROOT / "package-lock.json").read_text("utf-8"))["packages"]
    paths = (path for path, facts in locked.items() if path and not facts.get("dev"))
    bundled = (path.removeprefix("node_modules/") for path in paths)
    expected = {name.lstrip("@").replace("/", "-") + ".txt" for name in bundled}
    expected.add("marked.txt")  # reveal.js holds a copy of it, for the speaker's view
    expected.add("noto-sans-cjk.txt")  # the font for Chinese in figures
    assert {path.name for path in ROOT.glob("licenses/bundled/*")} == expected


def test_the_instructions_name_this_versions_wheel():
    pages = [ROOT / "index.md", *ROOT.glob("chapters/appendix/*.md"), *notebooks()]
    pages += [ROOT / "zh" / "index.md", *notebooks("zh")]
    text = "".join(path.read_text(encoding="utf-8") for path in pages)
    named = set(re.findall(r"nbcore-[\w.-]+\.whl", text))
    assert named == {f"nbcore-{PROJECT['version']}-py3-none-any.whl"}


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("git@github.com:owner/book.git\n", "https://github.com/owner/book"),
        ("ssh://git@github.com:22/owner/book.v2", "https://github.com/owner/book.v2"),
        ("https://name:secret@gitlab.com/owner/book/", "https://gitlab.com/owner/book"),
        ("/home/me/book", None),
        ("", None),
    ],
)
def test_web_address(remote, address):
    assert web_address(remote) == address


def test_the_address_comes_from_the_variable_or_else_from_the_remote(tmp_path, monkeypatch):
    monkeypatch.delenv("BOOK_REPOSITORY_URL", raising=False)
    for command in (["init", "-q"], ["remote", "add", "origin", f"{URL}.git"]):
        assert repository_url(tmp_path) is None
        subprocess.run(["git", *command], cwd=tmp_path, check=True)
    assert repository_url(tmp_path) == URL
    monkeypatch.setenv("BOOK_REPOSITORY_URL", f"{URL}-2")
    assert repository_url(tmp_path) == f"{URL}-2"


@pytest.mark.parametrize("url", [URL, ""])
def test_the_launch_button_and_the_install_command_name_this_repository_or_are_hidden(
    tmp_path, url
):
    shutil.copy(ROOT / "_config.yml", tmp_path)
    (tmp_path / "tools").symlink_to(ROOT / "tools")
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: first\n")
    kernel = "kernelspec: {name: python3, display_name: Python}\n"
    kernel += "jupytext: {text_representation: {format_name: myst}}"
    (tmp_path / "first.md").write_text(f"---\n{kernel}\n---\n# First\n\nSo. {PLACE}\n")
    build = "from jupyter_book.cli.main import main; main(['build', '.', '-W'])"
    python("-c", build, cwd=tmp_path, BOOK_REPOSITORY_URL=url)

    page = (tmp_path / "_build" / "html" / "first.html").read_text(encoding="utf-8")
    links = set(re.findall(r'href="(https://mybinder[^"]*)"', page))
    expected = {"https://mybinder.org/v2/gh/owner/book/main?urlpath=lab/tree/first.md"}
    assert links == (expected if url else set())
    assert re.findall(r"git\+([^<]*)", unescape(page)) == ([f"{url}@main"] if url else [])
    assert PLACE in (ROOT / "index.md").read_text(encoding="utf-8")

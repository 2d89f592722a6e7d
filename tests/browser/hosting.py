"""A host that keeps the book in a sub-folder, and that a test can update, break and stop."""

import functools
import http.server
import os
import shutil
import threading
from collections.abc import Callable
from pathlib import Path

from tests.browser.conftest import HTML
from tools.book.offline import write_worker
from tools.browser import QuietHandler

FOLDER = "/my%20course/book/"


class Host:
    """Its files are links to the built book's, and `write` replaces a link, never its target."""

    def __init__(self, site: Path, without: tuple[str, ...] = ()) -> None:
        self.site, self.book, self.port = site, site / "my course" / "book", 0
        self.requests: list[str] = []
        #: The connection of a request for which this is true is closed with no answer.
        self.drops: Callable[[str], object] = lambda path: False
        ignore = shutil.ignore_patterns(*without)
        shutil.copytree(HTML, self.book, copy_function=os.symlink, ignore=ignore)
        (site / "neighbour.html").write_text("<!doctype html><title>Neighbour</title>")
        if without:
            self.publish()
        self.start()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.address = self.origin + FOLDER

    def write(self, name: str, content: bytes) -> None:
        path = self.book / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.write_bytes(content)

    def append(self, name: str, text: str) -> None:
        self.write(name, (self.book / name).read_bytes() + text.encode())

    def hold(self, ending: str) -> threading.Event:
        """An address with this ending is not answered until the event is set."""
        released = threading.Event()
        self.drops = lambda path: path.endswith(ending) and not released.wait(60)
        return released

    def publish(self) -> None:
        """Make the present files an edition, as the end of a build does."""
        for worker in list(self.book.glob("**/offline-worker.js")):
            worker.unlink()
            write_worker(worker.parent)

    def start(self) -> None:
        host = self

        class Handler(QuietHandler):
            def do_GET(self) -> None:
                host.requests.append(self.path.removeprefix(FOLDER).partition("?")[0])
                if not host.drops(self.path):
                    super().do_GET()

            def end_headers(self) -> None:
                self.send_header("Cache-Control", "no-store")  # so only a saved copy can answer
                super().end_headers()

        handler = functools.partial(Handler, directory=str(self.site))
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()

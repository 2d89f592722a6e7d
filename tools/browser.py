"""Chromium, a file server and a private JupyterLab, for the browser tests and the benchmarks."""

import functools
import http.server
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from playwright.sync_api import Browser, Page, sync_playwright

#: The headless shell has no window to draw, so it needs less than half the processor time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def chromium() -> Iterator[Browser]:
    if CHROMIUM is None:
        raise FileNotFoundError("There is no Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path == "/favicon.ico":  # the browser asks for this if a page names no icon
            self.send_response(204)
            self.end_headers()
        else:
            super().do_GET()

    def log_message(self, *args: object) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Serve a folder on the loopback address, and give that address."""
    handler = functools.partial(QuietHandler, directory=str(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def settle(page: Page, *, far_explorers: bool = True) -> None:
    """Wait until a page of the book has its explorers and fonts, and has drawn them.

    The page mounts a far explorer only when it comes near, or when Tab is pressed.
    """
    page.evaluate("() => new Promise(requestAnimationFrame)")  # by then it has heard of a scroll
    page.wait_for_function("!document.documentElement.hasAttribute('data-busy')", timeout=120_000)
    page.evaluate(
        """async isTabPressed => {
          if (isTabPressed) dispatchEvent(new KeyboardEvent("keydown", { key: "Tab" }));
          await document.fonts.ready;
          for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
        }""",
        far_explorers,
    )


class Lab:
    """A JupyterLab on the loopback address, which keeps all its files in one folder."""

    def __init__(self, folder: Path, windowing: str = "none") -> None:
        self.folder, self.token = folder, secrets.token_hex()
        settings = {
            "notebook-extension/tracker": {"windowingMode": windowing},  # "none" draws every cell
            "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        }
        for name, values in settings.items():
            path = folder / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        places = {
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_RUNTIME_DIR": "runtime",
        }
        environment = os.environ | {name: str(folder / place) for name, place in places.items()}
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--port=0",
            "--log-level=ERROR",
        ]
        options += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
        self.server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=folder,
            env=environment | {"JUPYTER_TOKEN": self.token},
        )

    def __enter__(self) -> "Lab":
        return self

    def __exit__(self, *exception: object) -> None:
        self.server.terminate()
        self.server.wait(60)

    def run(self, page: Page, notebook: NotebookNode) -> None:
        """Open the notebook in a workspace of its own, and run every cell."""
        name = secrets.token_hex(4)
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        page.goto(f"{self._address()}lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            timeout=120_000,
        )
        command(page, "notebook:run-all-cells")

    def _address(self) -> str:
        for _ in range(600):
            for path in (self.folder / "runtime").glob("jpserver-*.json"):
                # The server writes this file before it listens.
                with suppress(ValueError, ConnectionError):
                    server = json.loads(path.read_text())
                    socket.create_connection(("127.0.0.1", server["port"])).close()
                    return server["url"]
            time.sleep(0.1)
        raise TimeoutError("JupyterLab did not start.")


def command(page: Page, name: str, **arguments: str) -> None:
    """Run one of JupyterLab's commands, and wait for it."""
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
    page.evaluate(script, [name, arguments])


def ask_kernel(page: Page, source: str) -> str:
    """What this code prints in the open notebook's kernel."""
    return page.evaluate(
        """async code => {
          const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
          const future = kernel.requestExecute({ code, store_history: false });
          let text = "";
          future.onIOPub = ({ content }) => { text += content.text ?? content.evalue ?? ""; };
          await future.done;
          return text;
        }""",
        source,
    )

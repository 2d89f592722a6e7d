"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, through WebDriver commands."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("xvfb-run") and shutil.which("WebKitWebDriver")
PATIENCE = 60  # seconds

#: Each command's name in Firefox's Marionette protocol, and its path in WebDriver's.
COMMANDS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "FindElement": "element",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
}


def eventually(get: Callable[[], Any]) -> Any:
    """What `get` returns, once that is something."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError, FileNotFoundError):
            if value := get():
                return value
        time.sleep(0.1)
    raise TimeoutError(f"Nothing came in {PATIENCE} seconds.")


class Tab:
    def __init__(self, send: Callable[[str, dict[str, Any]], Any]) -> None:
        self.send = send

    def goto(self, url: str) -> None:
        """Open another document, and wait until it has loaded."""
        self.evaluate("document.isLeft = true")
        self.send("Navigate", {"url": url})
        eventually(lambda: self.evaluate("!document.isLeft && document.readyState === 'complete'"))

    def evaluate(self, expression: str) -> Any:
        return self.send("ExecuteScript", {"script": f"return {expression}", "args": []})

    def click(self, selector: str) -> None:
        self.send("ElementClick", {"id": self._find(selector)})

    def type(self, selector: str, text: str) -> None:
        self.send("ElementSendKeys", {"id": self._find(selector), "text": text})

    def _find(self, selector: str) -> str:
        element = f"document.querySelector({json.dumps(selector)})"
        eventually(lambda: self.evaluate(f"Boolean({element})"))
        # In the middle of the window, the page's fixed header cannot cover it.
        self.evaluate(f"{element}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        (found,) = self.send("FindElement", {"using": "css selector", "value": selector}).values()
        return found


@contextmanager
def running(command: list[str], home: Path) -> Iterator[None]:
    """A program with a home folder of its own, which is stopped with its children afterwards."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    with (home / "log.txt").open("w") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(PATIENCE)


@contextmanager
def closed_port() -> Iterator[int]:
    """A port that is ours and accepts nothing. As a proxy, it stops every outside request."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        yield held.getsockname()[1]


@contextmanager
def firefox(home: Path) -> Iterator[Tab]:
    with closed_port() as nowhere:
        settings = {
            "marionette.port": 0,  # any free one, which it writes to a file
            # Automation would otherwise treat all files as one origin, as no reader's Firefox does.
            "remote.prefs.recommended": False,
            "network.proxy.type": 1,
            "network.proxy.http": LOOPBACK,
            "network.proxy.http_port": nowhere,
            "network.proxy.ssl": LOOPBACK,
            "network.proxy.ssl_port": nowhere,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
        }
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
        (home / "user.js").write_text("".join(lines))
        with running([str(FIREFOX), "--headless", "--marionette", "--profile", str(home)], home):
            port = int(eventually((home / "MarionetteActivePort").read_text))
            with socket.create_connection((LOOPBACK, port), PATIENCE) as connection:
                yield _marionette(connection)


def _marionette(connection: socket.socket) -> Tab:
    """Each message is its length, a colon, and JSON."""
    stream = connection.makefile("rb")

    def receive() -> Any:
        length = b""
        while (byte := stream.read(1)).isdigit():
            length += byte
        return json.loads(stream.read(int(length)))

    def send(command: str, parameters: dict[str, Any]) -> Any:
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters])
        connection.sendall(f"{len(message)}:{message}".encode())
        _, _, error, result = receive()
        if error:
            raise RuntimeError(error)
        return result.get("value")

    receive()  # the greeting
    send("NewSession", {})
    return Tab(send)


@contextmanager
def webkit(home: Path) -> Iterator[Tab]:
    with closed_port() as port:
        pass  # the driver cannot choose a free port itself

    def request(path: str, body: dict[str, Any]) -> Any:
        connection = http.client.HTTPConnection(LOOPBACK, port, timeout=PATIENCE)
        connection.request("POST", path, json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise RuntimeError(value)
        return value

    driver = ["xvfb-run", "-a", "WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}"]
    with closed_port() as nowhere, running(driver, home):
        proxies = dict.fromkeys(["httpProxy", "sslProxy"], f"{LOOPBACK}:{nowhere}")
        wanted = {"proxy": {"proxyType": "manual", "noProxy": [LOOPBACK], **proxies}}
        session = eventually(lambda: request("/session", {"capabilities": {"alwaysMatch": wanted}}))
        start = f"/session/{session['sessionId']}/"
        yield Tab(lambda command, body: request(start + COMMANDS[command].format(**body), body))

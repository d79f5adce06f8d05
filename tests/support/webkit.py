"""WebKit, the engine of every iPhone's browser, driven over the WebDriver protocol on a display of its own."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

from tests.support.needs import program
from tests.support.processes import free_port

PATIENCE_SECONDS = 30
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, ""
        _until(self._is_up, "WebKitWebDriver did not start.")
        self.session = "/session/" + self.send("/session", {"capabilities": {}})["sessionId"]

    def open(self, address):
        self.send("/url", {"url": address})
        return self

    def run(self, script, *arguments):
        return self.send("/execute/sync", {"script": script, "args": arguments})

    def tap(self, selector):
        """Click with the pointer, once the element is in view and nothing lies over it."""
        script = """const element = document.querySelector(arguments[0]);
            if (!element || element.matches(":disabled")) return null;
            element.scrollIntoView({block: "center"});
            const {left, top, width, height} = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(left + width / 2, top + height / 2)) ? element : null;"""
        element = _until(lambda: self.run(script, selector), f"{selector} cannot be tapped.")
        self.send(f"/element/{element[ELEMENT]}/click", {})
        return self

    def shows(self, text, within):
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        _until(lambda: text in " ".join(self.run(script, within).split()), f"{within} does not show {text}")
        return self

    def send(self, path, body=None, method="POST"):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, self.session + path, None if body is None else json.dumps(body))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
            assert reply.status == 200, value
            return value
        finally:
            connection.close()

    def _is_up(self):
        try:
            return self.send("/status", method="GET")
        except OSError:
            return None


def _until(found, complaint):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := found()):
        assert time.monotonic() < deadline, complaint
        time.sleep(0.05)
    return value


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit(home):
    """`home` is a folder for whatever the browser keeps."""
    driver, port = program("WebKitWebDriver"), free_port()
    with _running(
        [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    ) as screen:
        settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(home), "PATH": os.environ["PATH"]}
        settings |= {"LANG": "en_GB.UTF-8", "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with _running([driver, f"--port={port}"], env=settings, stdout=subprocess.DEVNULL):
            browser = WebKit(port)
            try:
                yield browser
            finally:
                browser.send("", method="DELETE")

"""A real server on this machine, and a real browser."""

import json
import os
import shutil
import signal
import subprocess
import sys
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


class Server(NamedTuple):
    address: str
    process: subprocess.Popen

    def request(self, path, data=None, **headers):
        """The status, and the body."""
        connection = HTTPConnection(urlsplit(self.address).netloc, timeout=60)
        body = data if data is None or isinstance(data, bytes) else json.dumps(data)
        connection.request("GET" if data is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()


@pytest.fixture(scope="session")
def server():
    words = [sys.executable, "-m", "tilewright", "serve", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process.stdout.readline().strip(), process)
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(10) == 130


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        assert not os.environ.get("TILEWRIGHT_ALL_TESTS"), "Chromium is not installed"
        pytest.skip("the page's tests need Chromium: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(chromium, server):
    """Open pages in a fresh profile. Any error in a page's console fails the test."""
    contexts, errors = [], []

    def open_page(path, refusals=False, **settings):
        contexts.append(
            chromium.new_context(**{"viewport": {"width": 1200, "height": 800}} | settings)
        )
        page = contexts[-1].new_page()

        def logged(message):
            if message.type == "error" and not (refusals and "status of 400" in message.text):
                errors.append(message.text)

        page.on("console", logged)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(server.address + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def downloaded(page, action):
    with page.expect_download() as pending:
        action()
    return pending.value.path().read_bytes()


def upload(page, button, name, content):
    with page.expect_file_chooser() as pending:
        page.click(button)
    pending.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

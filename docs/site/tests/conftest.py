import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import offline
import pytest

from tests.browser.lab import chromium

ROOT = Path(__file__).parents[3]


def build(folder, *options):
    command = [ROOT / "_build/site-tools/bin/python", "docs/site/build.py", folder, *options]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """The folder that is served. Each site is in a subfolder, as a GitHub project's is."""
    return tmp_path_factory.mktemp("host")


@pytest.fixture(scope="session")
def pyodide():
    return offline.pyodide(ROOT / "_build")


@pytest.fixture(scope="session")
def plain(host):
    return build(host / "plain")


@pytest.fixture(scope="session")
def live(host, pyodide):
    return build(host / "live", "--lite", "--pyodide", pyodide)


@pytest.fixture(scope="session")
def preloaded(live):
    return offline.do_without_lacking(live / "lite")


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def url(host):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=host)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, url):
    with offline.tab(browser, url) as page:
        yield page

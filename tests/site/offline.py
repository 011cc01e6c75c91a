"""Build, serve and visit the site with no network. The page benchmarks use this too.

Its Pyodide is npm's runtime with wheels from PyPI, which has no matplotlib for a browser.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / "_build/site-tools/bin"
VERSION = "314.0.8"  # the one that JupyterLite's kernel asks for
PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
WANTED = ["micropip", "ipython", "jedi", "numpy", "charset-normalizer", "typing-extensions"]
SCREEN = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 800}
PATIENCE = 120_000  # ms; Python is slow to start in a browser on a busy machine
NO_PYTHON = "window.Worker = class { postMessage() {} }"
LACKING = ["matplotlib"]
REAL_LOCK = "real-lock.json"


def with_dependencies(names, packages):
    for name in map(canonicalize_name, names):
        yield name
        yield from with_dependencies(packages[name]["depends"], packages)


def pyodide(cache=ROOT / "_build"):
    wanted = hashlib.sha256(str(WANTED).encode()).hexdigest()[:8]
    folder = cache / f"pyodide-{VERSION}-{wanted}"
    if (folder / REAL_LOCK).exists():  # written last
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    subprocess.run(["npm", "pack", "--silent", f"pyodide@{VERSION}"], cwd=cache, check=True)
    with tarfile.open(cache / f"pyodide-{VERSION}.tgz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name.split("/")[-1]).write_bytes(archive.extractfile(member).read())
    real = (folder / "pyodide-lock.json").read_text()
    lock = json.loads(real)
    kept = {x: lock["packages"][x] for x in with_dependencies(WANTED, lock["packages"])}
    # Pyodide's own versions, but for numpy, whose first browser wheels on PyPI are later.
    pins = [x if x == "numpy" else f"{x}=={kept[x]['version']}" for x in kept]
    download = ["pip", "download", "--quiet", "--pre", "--no-deps", "--only-binary=:all:"]
    subprocess.run([sys.executable, "-m", *download, *PLATFORM, *pins], cwd=folder, check=True)
    for wheel in folder.glob("*.whl"):
        name, version = wheel.name.split("-")[:2]
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        kept[canonicalize_name(name)].update(file_name=wheel.name, version=version, sha256=digest)
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": kept}))
    (folder / REAL_LOCK).write_text(real)
    return folder


def kernel_settings(config):
    plugins = config["jupyter-config-data"]["litePluginSettings"]
    return plugins["@jupyterlite/pyodide-kernel-extension:kernel"]


def do_without_lacking(lite):
    """All that the tests change in a built site. Returns its packages as they were built."""
    file = lite / "jupyter-lite.json"
    config = json.loads(file.read_text())
    options = kernel_settings(config)["loadPyodideOptions"]
    built = options["packages"]
    options["packages"] = [x for x in built if x not in LACKING]
    every_cell = {"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}}
    config["jupyter-config-data"]["settingsOverrides"] = every_cell  # drawn, even out of view
    file.write_text(json.dumps(config))
    return built


def build(folder, *options, root=ROOT):
    command = [TOOLS / "python", "tools/site/build.py", folder, *options]
    return subprocess.run(command, cwd=root, capture_output=True, text=True)


class Host(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # the browser has gone on to another page
            super().handle()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def visit(page, address):
    """Open a page, and wait until each explorer is live."""
    page.goto(address)
    return awake(page)


def awake(page):
    asleep = ".explorer[data-number]:not([data-state=live], [data-state=failed])"
    page.wait_for_selector(asleep, state="detached")
    assert page.locator(".explorer[data-number]:not([data-state=live])").all_inner_texts() == []
    return page


def share_python(keeper, url):
    """Run the real worker in this tab, for every later tab.

    While `sessionStorage.hold` is set, a page's requests wait for `release()`.
    """
    keeper.goto(f"{url}/run.html")
    keeper.evaluate("""() => {
      const worker = new Worker("static/worker.js", {type: "module"});
      window.channel = new BroadcastChannel("python");
      channel.onmessage = ({data}) => worker.postMessage(data);
      worker.onmessage = ({data}) => channel.postMessage(data);
    }""")
    keeper.context.add_init_script("""window.Worker = class {
      channel = new BroadcastChannel("python");
      page = Math.random();
      held = sessionStorage.hold && new Promise(go => window.release = go);
      constructor() {
        this.channel.onmessage = ({data}) =>
          data.id?.[0] === this.page && this.onmessage({data: {...data, id: data.id[1]}});
      }
      async postMessage([id, ...rest]) {
        await this.held;
        (window.requests ??= []).push(rest);
        this.channel.postMessage([[this.page, id], ...rest]);
      }
    }""")


@contextmanager
def tab(browser, url, *mocked, **options):
    """A tab in a new profile. A request to any other host fails the test, and goes nowhere.

    Our own server is its proxy, since Playwright's routes would switch the browser's cache off.
    """
    asked = []
    usual = {"viewport": SCREEN, "reduced_motion": "reduce"}
    host = "/".join(url.split("/")[:3])
    proxy = {"server": host, "bypass": "127.0.0.1"}
    with browser.new_context(proxy=proxy, **usual | options) as context:
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
        yield context.new_page()
    outside = {x for x in asked if not x.startswith((f"{host}/", *mocked))}
    assert not outside, outside


def afresh(page, url):
    """Make a used tab as good as a new one, which would be slow to open."""
    page.unroute_all()
    page.goto(f"{url}/static/icon.svg")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.set_viewport_size(SCREEN)
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    return page

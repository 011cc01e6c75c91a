"""Drive a real JupyterLab, started as a student starts it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect, sync_playwright

from perfteach.explore import store
from perfteach.teaching.course import copy_course

PATIENCE = 90_000  # ms; a busy machine is slow to start a kernel
STALLED = 20_000  # ms, after which a student would choose Reconnect to Kernel
PORT = object()  # in a command, stands for a free port
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell on the page
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},  # follow the tab's colour scheme
}
OPEN = """async ([path, windowingMode]) => {
    await jupyterapp.restored;
    const factory = jupyterapp.docRegistry.getWidgetFactory("Notebook");
    factory.notebookConfig = {...factory.notebookConfig, windowingMode};
    await jupyterapp.commands.execute("docmanager:open", {path});
}"""
expect.set_options(timeout=30_000)


def chromium_path():
    """The headless shell is the same browser, and needs a quarter less of the processor."""
    found = map(shutil.which, ["chromium-headless-shell", "chromium"])
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        yield browser
        browser.close()


@dataclass
class Server:
    url: str
    token: str
    folder: Path

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", headers=headers, method=method)
        with urllib.request.urlopen(request, timeout=60) as response:
            return json.loads(response.read() or "null")

    def stop_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")

    @contextmanager
    def course(self):
        """A fresh copy of the course, whose kernels are stopped afterwards."""
        for part in self.folder.iterdir():
            shutil.rmtree(part) if part.is_dir() else part.unlink()
        copy_course(self.folder)
        try:
            yield
        finally:
            self.stop_kernels()

    @contextmanager
    def window(self, browser, theme="light", height=900, width=1280, **options):
        size = {"width": width, "height": height}
        with browser.new_context(viewport=size, color_scheme=theme, **options) as context:
            context.set_default_timeout(PATIENCE)
            yield Tab(self, context.new_page())

    @contextmanager
    def tab(self, browser, **options):
        """A window of its own, on a fresh copy of the course."""
        with self.course(), self.window(browser, **options) as tab:
            yield tab


def running_lab(home):
    """The server of a student who last worked in lesson 3."""
    (home / "course/notebooks").mkdir(parents=True)
    place = {"version": 1, "place": {"last": {"path": "notebooks/03-rates.ipynb"}}}
    (home / "course" / store.NAME).write_text(json.dumps(place))
    config = {"JupyterNotebookApp": {"expose_app_in_browser": True}}
    # Only the tests install nbgrader. A student has no such extension, and it is slow to load.
    parts = ["formgrader", "validate_assignment", "assignment_list", "course_list"]
    off = {f"nbgrader.server_extensions.{part}": False for part in parts}
    config["ServerApp"] = {"jpserver_extensions": off}
    (home / "labconfig").mkdir()
    hidden = {"disabledExtensions": {"@jupyter/nbgrader": True}}
    (home / "labconfig/page_config.json").write_text(json.dumps(hidden))
    (home / "jupyter_config.json").write_text(json.dumps(config))
    for name, values in SETTINGS.items():
        file = home / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    start = [sys.executable, "-m", "perfteach", "start", home / "course", "--no-browser"]
    return running([*start, "--port", PORT, "--lab", "--expose-app-in-browser"], home)


@contextmanager
def running(command, home, **env):
    """The Jupyter server that `command` starts, with its settings and its files under `home`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = Server(f"http://127.0.0.1:{port}", secrets.token_hex(), home / "course")
    command = [str(port) if word is PORT else word for word in command]
    env |= {"JUPYTER_TOKEN": server.token}
    env |= dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], str(home))
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, env=os.environ | env, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while True:
            try:
                server.api("status")
                break
            except OSError:
                alive = process.poll() is None and time.monotonic() < deadline
                assert alive, (home / "log").read_text()
                time.sleep(0.2)
        yield server
    finally:
        process.terminate()
        process.wait(60)


class Tab:
    def __init__(self, server, page):
        self.server, self.page = server, page
        self.explorers = page.locator(".pt-live")
        self.is_empty = False  # JupyterLab is loaded, and has no notebook open

    @contextmanager
    def lent(self):
        """For one test, on a fresh course. To load JupyterLab again would take several seconds."""
        size = self.page.viewport_size
        with self.server.course():
            yield self
            self.is_empty = "/lab" in self.page.url
            if self.is_empty:
                self.page.evaluate("[...jupyterapp.shell.widgets()].forEach(x => x.dispose())")
        self.page.set_viewport_size(size)
        self.page.emulate_media(color_scheme="light")

    def open(self, path, app="lab", windowing="none"):
        """Open a notebook in JupyterLab, or in Notebook 7 with app="notebook"."""
        # A dialog that an earlier test left would keep the focus from this notebook.
        if app != "lab" or not self.is_empty or self.page.locator(".jp-Dialog").count():
            route = "lab?reset&" if app == "lab" else f"notebooks/{path}?"
            self.page.goto(f"{self.server.url}/{route}token={self.server.token}")
        if app == "lab":
            self.page.wait_for_function("window.jupyterapp")
            self.page.evaluate(OPEN, [path, windowing])
        self.is_empty = False
        return self.ready()

    def ready(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        try:
            self.page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=STALLED)
        except Timeout:  # rarely, the connection never opens, before any cell has run
            self.page.evaluate(f"void {kernel}?.reconnect()")
            self.page.wait_for_function(f"{kernel}?.status === 'idle'")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
        return self

    def scratch(self, *sources, app="lab"):
        """Open and run a new notebook with these cells."""
        return self.write(*sources).open("scratch.ipynb", app).run_all()

    def write(self, *sources, name="scratch.ipynb"):
        cells = [nbformat.v4.new_code_cell(x) for x in ("import perfteach as pt", *sources)]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.server.folder / name)
        return self

    def all_explorers(self, count):
        expect(self.explorers).to_have_count(count)
        return self.explorers.all()

    def restart(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")

    def command(self, name):
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def run_all(self):
        self.command("notebook:run-all-cells")
        expect(self.page.locator(".pt-still:visible")).to_have_count(0)
        return self

    def run_cell(self, containing):
        """Run the first code cell with this text, and give its output."""
        editor = self.page.locator(".jp-InputArea", has_text=containing)
        cell = self.page.locator(".jp-CodeCell", has=editor).first
        cell.locator(".cm-content").first.click()
        self.command("notebook:run-cell")
        return cell.locator(".jp-OutputArea")

    def errors(self):
        kinds = "[data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"
        return self.page.locator(f"{kinds}, .pt-alert").all_inner_texts()


def view_of(explorer):
    return explorer.locator(".pt").last


def drag(page, control, *shares):
    """Press in the middle of a slider or a picture, and pull through these shares of its width."""
    control.hover()
    box = control.bounding_box()
    page.mouse.down()
    for share in shares:
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=2)
    page.mouse.up()

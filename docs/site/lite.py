"""Add JupyterLite to a site, with perfteach and all it needs loaded as each kernel starts.

Pyodide fetches a package when it sees the import in a cell. It cannot see the imports inside
perfteach, so they are listed here. A wheel loaded by its address brings no dependencies with it,
which keeps JupyterLab out of the browser.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

FROM_PYODIDE = ["charset-normalizer", "matplotlib", "numpy", "scipy"]
FROM_PYPI = ["comm==0.2.3", "et_xmlfile==2.0.0", "ipywidgets==8.1.9", "openpyxl==3.1.5"]

# The kernel's script is in extensions/@jupyterlite/pyodide-kernel-extension/static/.
WHEELS_FROM_KERNEL = "../../../../pypi"


def build(site, wheel, pyodide):
    with TemporaryDirectory() as scratch:
        source = Path(scratch)
        for part in ("notebooks", "exercises"):
            shutil.copytree(site / part, source / "files" / part)
        if pyodide:
            shutil.copytree(pyodide, source / "static/pyodide")
        download = ["pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", "--dest=pypi"]
        subprocess.run([sys.executable, "-m", *download, *FROM_PYPI], cwd=source, check=True)
        shutil.copy(wheel, source / "pypi")
        wheels = [f"{WHEELS_FROM_KERNEL}/{x.name}" for x in sorted(source.glob("pypi/*.whl"))]
        kernel = {"loadPyodideOptions": {"packages": FROM_PYODIDE + wheels}}
        settings = {
            "appName": "perfteach",
            "exposeAppInBrowser": True,  # the tests drive it through window.jupyterapp
            "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        }
        config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
        (source / "jupyter-lite.json").write_text(json.dumps(config))
        options = [f"--output-dir={site / 'lite'}", "--apps=lab", "--no-sourcemaps"]
        command = [sys.executable, "-m", "jupyterlite_core", "build", *options]
        done = subprocess.run(command, cwd=source, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{done.stdout}{done.stderr}JupyterLite could not be built.")

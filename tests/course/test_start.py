import subprocess
import sys
import zipfile
from pathlib import Path

from perfteach.cli import main

ROOT = Path(__file__).parents[2]


def notebooks_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.ipynb"))


def test_start_adds_what_is_missing_and_touches_nothing_else(tmp_path, capsys):
    assert main(["start", str(tmp_path), "--copy-only"]) == 0
    whole = notebooks_in(tmp_path)
    assert len(whole) == 13 + 12
    answered, lost = tmp_path / "exercises/03-rates.ipynb", tmp_path / whole[-1]
    answered.write_text("my answers")
    lost.unlink()
    main(["start", str(tmp_path), "--copy-only"])
    assert (answered.read_text(), notebooks_in(tmp_path)) == ("my answers", whole)
    assert "added 1, left 24" in capsys.readouterr().out


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["start", str(tmp_path / "notes"), "--copy-only"]) == 1
    assert "is a file" in capsys.readouterr().err


def test_the_wheel_carries_the_course_and_no_solution(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if "solution" in name]
        archive.extractall(tmp_path / "installed")
    start = [sys.executable, "-m", "perfteach", "start", tmp_path / "copy", "--copy-only"]
    subprocess.run(start, check=True, cwd=tmp_path / "installed")
    copied = notebooks_in(tmp_path / "copy")
    assert copied == notebooks_in(tmp_path / "installed/perfteach/course")
    assert len(copied) == 13 + 12

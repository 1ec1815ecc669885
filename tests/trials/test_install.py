"""The last commit, installed as a user would install it, and run from an unrelated folder.

It needs the package index, git and Xvfb. TRIAL_PYTHON names another interpreter to install into.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from PIL import ImageGrab

from dealer_assist.game.presets import PRESETS
from tests.drivers.camera.felt import face, felt
from tests.waiting import until

pytestmark = pytest.mark.timeout(1_800)

ROOT = Path(__file__).parent.parent.parent
PYTHON = os.environ.get("TRIAL_PYTHON", sys.executable)
OURS = ("PYTHON", "QT_", "VIRTUAL_ENV", "PIT_", "UV_PROJECT", "XDG_", "MAKE", "DISPLAY", "WAYLAND_DISPLAY")
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}


def call(*command, cwd, given=""):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def cloned(folder):
    call("git", "clone", "--quiet", ROOT, "clone", cwd=folder)
    return folder / "clone"


@pytest.fixture(scope="module", params=["wheel", "git"])
def program(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    call(PYTHON, "-m", "venv", "environment", cwd=folder)
    pip, clone = folder / "environment/bin/pip", cloned(folder)
    source = f"git+{clone.as_uri()}"
    if request.param == "wheel":
        # By way of the sdist, so that a file missing from either one shows.
        call(sys.executable, "-m", "hatchling", "build", "--target=sdist", cwd=clone)
        call(pip, "wheel", "--no-deps", *clone.glob("dist/*.tar.gz"), cwd=folder)
        [source] = folder.glob("*.whl")
    call(pip, "install", "--no-compile", source, cwd=folder)
    shutil.rmtree(clone)
    yield pip.with_name("dealer-assist")
    shutil.rmtree(folder)


@pytest.fixture
def run(program, tmp_path):
    return lambda *arguments, given="": call(program, *arguments, cwd=tmp_path, given=given)


def test_the_presets_load(run):
    edges = {name: json.loads(run("odds", "--preset", name, "--json"))["house_edge"] for name in PRESETS}
    assert edges["pennsylvania"] == {"war": "23138/993023", "surrender": "23/622", "tie": "58/311"}
    assert edges["home"]["tie"] is None


def test_a_table_from_the_template_migrates_deals_and_reports(run, tmp_path):
    run("init", "--preset", "home")
    round = [{"do": "load_shoe"}, {"do": "wager", "seat": 1, "initial": 5}]
    round += ({"do": "card", "card": card} for card in ("AS", "2D"))
    run("table", "--headless", given="".join(f"{json.dumps(command)}\n" for command in round))
    assert json.loads(run("export", "rounds"))["seats"] == [{"seat": 1, "cards": ["AS"], "net": "5.00"}]
    assert "whole" in run("verify")
    run("report", "day", "--out", "day.pdf")
    assert (tmp_path / "day.pdf").read_bytes().startswith(b"%PDF")


def test_a_pit_migrates(run):
    assert "is ready" in run("pit", "init", "--pit", "sqlite:///pit.sqlite")


def test_both_barcode_maps_load(run, tmp_path):
    (tmp_path / "capture").write_text("A01\n2130\n")
    events = run("shoe", "decode", "--driver", "barcode", "capture").splitlines()
    assert [json.loads(event)["card"] for event in events] == ["AS", "KH"]


def test_the_camera_models_load(run, tmp_path):
    felt((420, 240), [(face("AS"), 110, 120, 10), (face("TD"), 310, 120, -15)]).save(tmp_path / "felt.png")
    assert json.loads(run("camera", "read", "felt.png"))["cards"] == ["AS", "TD"]


def test_the_demo_deals_on_a_screen(program, tmp_path):
    watch_demo([program, "demo", "--seed", "1"], tmp_path, tmp_path)


def test_make_demo_from_a_fresh_clone_with_nothing_cached(tmp_path):
    (home := tmp_path / "home").mkdir()
    clone = cloned(tmp_path)
    watch_demo(["make", "demo", f"PYTHON={PYTHON}"], clone, tmp_path, HOME=str(home), PATH=os.defpath)
    for large in (home, clone):
        shutil.rmtree(large)


def watch_demo(command, cwd, folder, **environment):
    """Until its table has settled three rounds. It must then be on the screen, and end cleanly."""
    (scratch := folder / "scratch").mkdir()
    with screen() as display, (folder / "demo.log").open("w+") as log:
        environment = CLEAN | {"DISPLAY": display, "TMPDIR": str(scratch)} | environment
        with subprocess.Popen(command, cwd=cwd, env=environment, stdout=log, stderr=log) as demo:
            try:
                until(lambda: demo.poll() is not None or entries(scratch, "round_settled") >= 3)
                picture = ImageGrab.grab(xdisplay=display)
                running = demo.poll() is None
            finally:
                demo.terminate()
        said = (folder / "demo.log").read_text()
    picture.save(folder / "demo.png")
    print(f"\nThe screen is in {folder / 'demo.png'}")
    assert running, said
    assert "Traceback" not in said
    baize = sum(
        count for count, (red, green, _) in picture.getcolors(2**24) if green > 40 and green > 2 * red
    )
    assert baize > picture.width * picture.height // 10
    assert not list(scratch.glob("dealer-assist-*"))


@contextmanager
def screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def entries(scratch, kind):
    """At the table on the screen, which is the one with a camera. Its neighbours deal too."""
    with suppress(StopIteration, OSError, sqlite3.Error):
        journal = next(scratch.rglob("camera.json")).with_name("journal.sqlite")
        with closing(sqlite3.connect(f"{journal.as_uri()}?mode=ro", uri=True)) as file:
            return file.execute("SELECT count(*) FROM entries WHERE kind = ?", [kind]).fetchone()[0]
    return 0

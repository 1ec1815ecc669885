import pytest
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtTest import QTest

from dealer_assist.config import load_config
from drivers.camera.calibration import Spot, is_being_calibrated, load_calibration
from hardware_sim.video.marks import marks
from hardware_sim.video.overhead import calibration
from tests.process import run
from tests.staged import write_config
from ui.calibration.window import open_calibration
from ui.widgets.application import make_application

PATIENCE_MS = 120_000
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def config(tmp_path, feed):
    feed.showing = "dealt"
    return load_config(write_config(tmp_path, table={"seats": 1}, camera={"source": feed.url}))


@pytest.fixture
def window(qtbot, config):
    make_application()
    with open_calibration(config) as window:
        qtbot.waitUntil(lambda: not window.page.canvas.picture.isNull(), timeout=PATIENCE_MS)
        yield window


def on_screen(window, x, y):
    return window.page.canvas.onto_screen().map(QPointF(x, y)).toPoint()


def drag(window, start, end):
    QTest.mousePress(window.page.canvas, LEFT, pos=on_screen(window, *start))
    QTest.mouseMove(window.page.canvas, on_screen(window, *end))
    window.page.canvas.repaint()
    QTest.mouseRelease(window.page.canvas, LEFT, pos=on_screen(window, *end))


def touch(window, x, y):
    make_application().processEvents()
    finger, at = QTest.createTouchDevice(), window.page.canvas.mapTo(window, on_screen(window, x, y))
    QTest.touchEvent(window.windowHandle(), finger).press(0, at).commit()
    QTest.touchEvent(window.windowHandle(), finger).release(0, at).commit()


def about(box):
    return pytest.approx(box.getRect(), abs=5)


def test_a_table_is_calibrated_by_touch_and_its_cards_and_wagers_are_then_read(qtbot, window, config, feed):
    drag(window, (200, 400), (200, 522))
    areas = [area for area in calibration(7)["areas"] if area["seat"] in (1, None)]
    for area in areas:
        assert not window.save.isEnabled()
        touch(window, area["left"] + area["width"] / 2, area["top"] + area["height"] / 2)
    qtbot.waitUntil(
        lambda: window.page.canvas.cards == {Spot(1): ["KH"], Spot(None): ["5C"]}, timeout=PATIENCE_MS
    )
    window.save.click()

    saved = load_calibration(config.data)
    assert (saved.width, saved.height, saved.card_height) == (1920, 1080, pytest.approx(122, abs=3))
    assert [saved.spot_at(area["left"] + 90, area["top"] + 90) for area in areas] == [
        Spot(1), Spot(None), Spot(1, True), Spot(None, True)
    ]  # fmt: skip
    assert (is_being_calibrated(config.data), window.save.isEnabled()) == (True, False)

    window.next.click()
    for spot in marks(7)["overhead"]["spots"][:4]:
        touch(window, spot["x"], spot["y"])
    window.next.click()
    dealt, feed.showing = window.page.canvases[0].picture, "bare"
    qtbot.waitUntil(lambda: window.page.canvases[0].picture != dealt, timeout=PATIENCE_MS)
    window.page.take.click()
    qtbot.waitUntil(window.save.isEnabled, timeout=PATIENCE_MS)
    feed.showing = "dealt"
    window.next.click()
    keys = window.page.grid.keys.values()
    qtbot.waitUntil(lambda: [key.text() for key in keys][:2] == ["chips", "empty"], timeout=PATIENCE_MS)


def test_an_area_is_drawn_moved_sized_kept_in_the_picture_and_undone(window):
    drag(window, (200, 400), (260, 400))
    assert "zoom in" in window.news.text()
    drag(window, (500, 500), (300, 300))
    window.page.keys[Spot(1)].click()
    strokes = [
        ((400, 400), (500, 450), QRect(400, 350, 200, 200)),
        ((600, 550), (700, 600), QRect(400, 350, 300, 250)),
        ((550, 450), (10, 450), QRect(0, 350, 300, 250)),
    ]
    for start, end, box in strokes:
        drag(window, start, end)
        assert window.page.canvas.draft.areas[Spot(1)].getRect() == about(box)
    window.undo.click()
    assert window.page.canvas.draft.areas[Spot(1)].getRect() == about(strokes[1][2])

    window.windowHandle().close()
    assert (window.isVisible(), "not saved" in window.news.text()) == (True, True)
    window.windowHandle().close()
    assert not window.isVisible()


def test_calibrating_with_no_camera_says_what_to_add(tmp_path):
    done = run("camera", "calibrate", "--config", write_config(tmp_path))
    assert (done.returncode, "has no [camera] section" in done.stderr) == (1, True)

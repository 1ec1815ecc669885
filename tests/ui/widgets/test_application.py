import sys

import pytest
from PySide6.QtWidgets import QMessageBox, QPushButton

from ui.widgets.application import report_exception
from ui.widgets.display import missing_display


@pytest.fixture
def no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.usefixtures("no_display")
def test_no_display_is_named():
    assert "neither DISPLAY nor WAYLAND_DISPLAY" in missing_display()


@pytest.mark.usefixtures("no_display")
def test_a_platform_that_qt_cannot_start_is_named_and_kills_nothing(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "nonesuch")
    assert "nonesuch" in missing_display()


def test_a_working_display_is_not_missing(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert missing_display() is None


def test_a_window_with_no_strip_shows_a_fault_in_one_box_that_blocks_nothing(
    qapp, qtbot, monkeypatch, caplog
):
    monkeypatch.setattr(sys, "excepthook", report_exception)
    button = QPushButton()
    qtbot.addWidget(button)
    button.clicked.connect(lambda: {}["secret"])
    button.show()
    button.click()
    button.click()
    (box,) = (window for window in qapp.topLevelWidgets() if isinstance(window, QMessageBox))
    assert (box.isVisible(), box.isModal()) == (True, False)
    assert "KeyError" in box.text()
    assert "secret" not in box.text()
    assert "secret" in caplog.text
    box.close()

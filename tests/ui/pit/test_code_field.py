"""A card swiped into one of the pit's fields."""

from PySide6.QtCore import Qt

from ui.pit.parts.code_field import code_field


def test_a_swipe_leaves_the_number_and_never_shows_the_name(qtbot):
    qtbot.addWidget(field := code_field("Badge"))
    for track in ("%B7001234^DOE/JANE Q                ^2512101000000000000000?", ";7001234=2512101?"):
        for character in track:
            qtbot.keyClicks(field, character)
            assert "DO" not in field.displayText()
        qtbot.keyClick(field, Qt.Key.Key_Return)
        assert field.displayText() == "7001234"

"""Badge and card readers of every kind, as the key events that X11 makes of them."""

from dataclasses import dataclass
from itertools import product

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QKeyEvent

MODIFIER = Qt.KeyboardModifier
NAME = "DOE/JANE Q"

SCAN_CODES = [*range(10, 22), *range(24, 36), *range(38, 49), *range(52, 62), 65]
_US = ("1234567890-=qwertyuiop[]asdfghjkl;'zxcvbnm,./ ", '!@#$%^&*()_+QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>? ')
LAYOUTS = {
    "us": _US,
    "fr": (
        "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmùwxcvbn,;:! ",
        "1234567890°+AZERTYUIOP¨£QSDFGHJKLM%WXCVBN?./§ ",
    ),
    "de": (
        "1234567890ß'qwertzuiopü+asdfghjklöäyxcvbnm,.- ",
        '!"§$%&/()=?`QWERTZUIOPÜ*ASDFGHJKLÖÄYXCVBNM;:_ ',
    ),
}
CODES = {
    "104729": "104729",
    "1111": "1111",
    "042C7D1F": "042C7D1F",
    "2D3C4DAC": "2D3C4DAC",
    "D-1007": "D-1007",
    ";7001234?": "7001234",
    ";7001234=2512101?": "7001234",
    f"%B7001234^{NAME:26}^2512101{'0' * 34}?": "7001234",
    f"%B7001234^{NAME}^2512?;7001234=2512?": "7001234",
    f"%B7001234^{NAME}^2512?\r;7001234=2512?": "7001234",
    "%E?;7001234?": "7001234",
}
"""What a card holds, and the number in it."""
FRAMES = ("{}\r", "\r{}\r", "\r{}", "{}\t", "{}")


@dataclass(frozen=True)
class Reader:
    frame: str = "{}\r"
    keypad: bool = False
    layout: str = "us"
    """The computer's."""
    caps_lock: bool = False
    own_layout: bool = False
    """The reader has been set up for the computer's layout."""
    gap: int = 8
    """Milliseconds from one event to the next."""

    def events(self, held, start):
        at, last, events = start, None, []
        characters = self.frame.format(held)
        for character, following in zip(characters, [*characters[1:], None], strict=True):
            key, modifiers, scan_code, text = self._key(character)
            # Qt takes a release and a press of one key in one millisecond for auto-repeat.
            repeats = (self.gap == 0 and character == last, self.gap == 0 and character == following)
            steps = [(True, key, scan_code, text, repeats[0]), (False, key, scan_code, text, repeats[1])]
            if modifiers & MODIFIER.ShiftModifier:
                down, up = ((each, Qt.Key.Key_Shift, 50, "", False) for each in (True, False))
                steps = [down, *steps, up]
            for down, key, scan_code, text, repeated in steps:
                events.append(key_event(down, key, at, modifiers, text, scan_code, repeated))
                at += self.gap
            last = character
        return events

    def _key(self, character):
        if character == "\t":
            return Qt.Key.Key_Tab, MODIFIER.NoModifier, 23, character
        if character == "\r" and self.keypad:
            return Qt.Key.Key_Enter, MODIFIER.KeypadModifier, 104, character
        if character == "\r":
            return Qt.Key.Key_Return, MODIFIER.NoModifier, 36, character
        if character.isdigit() and self.keypad:
            return ord(character), MODIFIER.KeypadModifier, 87, character
        believed = LAYOUTS[self.layout] if self.own_layout else _US
        if character not in "".join(believed):
            return ord(character), MODIFIER.NoModifier, 0, character
        shift = character not in believed[0]
        place = believed[shift].index(character)
        text = LAYOUTS[self.layout][shift][place]
        if self.caps_lock and text != "ß":
            text = text.swapcase()
        modifiers = MODIFIER.ShiftModifier if shift else MODIFIER.NoModifier
        return (
            ord(text.upper()[0]),
            modifiers,
            SCAN_CODES[place],
            text,
        )


READERS = [
    Reader(*kind)
    for kind in product(FRAMES, (False, True), LAYOUTS, (False, True), (False, True), (0, 1, 15))
    # Keypad digits are for a reader that does not know the layout.
    if not (kind[1] and kind[4])
]


def key_event(down, key, at, modifiers=MODIFIER.KeypadModifier, text="", scan_code=0, repeated=False):
    kind = QEvent.Type.KeyPress if down else QEvent.Type.KeyRelease
    event = QKeyEvent(kind, key, modifiers, scan_code, 0, 0, text, repeated)
    event.setTimestamp(at)
    return event


def show(dealer, reader, held):
    dealer.clock += 10
    for event in reader.events(held, start=round(dealer.clock * 1000)):
        QCoreApplication.sendEvent(dealer.window, event)
    dealer.settle()

"""The badge or player number in whatever a reader typed, whether just now or into an earlier version."""

import re
from functools import lru_cache
from itertools import product

LONGEST_CODE = 40

_TRACKS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        # Track 1 goes on to the cardholder's name. Earlier versions stored it cut short, or without its `%`.
        r"%[Bb]?([^^?]*)\^.*",
        r"[Bb]?(\d+)\^.*",
        # Track 2 may go on to an expiry date. A shorter first field is a site's code, which many cards share.
        r"[;+]?(\d{5,})=[2-9]\d(?:0[1-9]|1[0-2])[\d=]*(?:\?.*)?",
        r"[;%+]\s*([^?\s][^?]*)\?(?:\s*[;%+].*)?",
        # Most European layouts have the figures where a reader expects them, but not the signs.
        r"%[Bb](\d+)[&:/].*",
        r"[^\x00-\x7f](\d{4,})[_:,]",
    )
]
_MISREAD_TRACKS = re.compile(r"(?:[;%+][Ee]\?\s*)*")

_US_KEYS = "1234567890-=;/%^?qwaymzQWAYMZ"
_LAYOUTS = [
    str.maketrans(keys, _US_KEYS)
    for keys in (
        "&é\"'(-è_çà)=m!56§azqy,wAZQY?W",  # French
        "&é\"'(§è!çà)-m=56+azqy,wAZQY?W",  # Belgian
        "+ěščřžýáíé=´ů-56_qwazmyQWAZMY",  # Czech  # noqa: RUF001
    )
]


def code_in(typed: str) -> str:
    """The number alone, as a person would key it. Empty if the reader could not read the stripe."""
    typed = typed.strip()
    code = _from_another_layout(typed) or _number_on_stripe(typed)
    # What is left may still be a track, as in `;7001234^DOE/JANE?`, and the name must not be kept.
    return code if code == typed else code_in(code)


@lru_cache(maxsize=4096)
def code_key(typed: str) -> str:
    """Equal for every form of one code. Caps Lock inverts a reader's letters, so their case is no part."""
    return (code_in(typed) or typed).casefold()


def could_have_typed(code: str, typed: str) -> bool:
    """Whether a reader types that code so on some layout, as `EMP042` is `E?Pà'é` on a French one."""
    readings = (text.translate(layout) for layout, text in product(_LAYOUTS, (typed, typed.swapcase())))
    # Only text that no badge would have, or `QA` would be taken for `AQ`.
    return not re.fullmatch(r"[\w .-]*", typed, re.ASCII) and code_key(code) in map(code_key, readings)


def _number_on_stripe(typed: str) -> str:
    if misread := _MISREAD_TRACKS.match(typed):
        typed = typed[misread.end() :]
    found = next(filter(None, (track.fullmatch(typed) for track in _TRACKS)), None)
    return found[1].strip() if found else typed


def _from_another_layout(typed: str) -> str | None:
    """A reader sends key positions, so a French layout turns `104729` into `&à'èéç`."""
    if re.fullmatch(r"[\w .-]*[A-Za-z0-9][\w .-]*", typed, re.ASCII) or _number_on_stripe(typed) != typed:
        return None
    for layout, text in product(_LAYOUTS, (typed, typed.swapcase())):
        meant = text.translate(layout)
        code = _number_on_stripe(meant)
        # On these layouts a reader's only figures are a stripe's signs.
        if _is_a_number(code) and (code != meant or not re.search(r"\d", typed)):
            return code
    return None


def _is_a_number(code: str) -> bool:
    """Strict enough that a badge such as `josé` is not taken for `jos2`."""
    if not re.fullmatch(r"[A-Za-z0-9-]{3,}", code):
        return False
    return bool(re.fullmatch(r"[0-9A-Fa-f]{6,}", code)) or 2 * sum(map(str.isdigit, code)) > len(code)


def name_key(name: str) -> list[str]:
    """Equal for "Ann Lee" and "LEE, Ann"."""
    return sorted(re.findall(r"\w+", name.casefold()))

"""PINs that someone with five tries would think of."""

from itertools import groupby, pairwise

_KEYPAD_LINES = ("123", "456", "789", "147", "258", "369", "159", "357")
_COMMONEST = (
    "0852", "1004", "1066", "1123", "1213", "1236", "1245", "1369", "1379", "1397", "1470", "1478", "1590",
    "1701", "1793", "2486", "2580", "3690", "3698", "5150", "5683", "7410", "7531", "7896", "7913", "8520",
    "9630", "9874", "12580", "010203", "102030", "102938", "112358", "121314", "122333", "123098", "123698",
    "124578", "131420", "132435", "134679", "135246", "142536", "192837", "235689", "246810", "314159",
    "415263", "520131", "784512", "794613", "852963", "1314520", "1478963", "5201314", "7758521", "8675309",
    "10203040", "11235813", "12369874", "14725836", "14789632", "31415926", "147896325", "1029384756",
    "4815162342", "12345678910",
)  # fmt: skip


def why_guessable(pin: str, badge: str) -> str | None:
    if len(set(pin)) <= 2:
        return "it has only one or two different digits"
    if _is_a_run(pin):
        return "its digits are a run"
    if _repeats(pin) or _follows_the_keypad(pin):
        return "its digits make a pattern"
    if pin in _COMMONEST or (len(pin) == 4 and 1900 <= int(pin) < 2040):
        return "it is one of the commonest"
    digits = "".join(filter(str.isdigit, badge))
    if any(way in digits or (len(digits) >= 4 and digits in way) for way in (pin, pin[::-1])):
        return "its digits are on the badge"
    return None


def _is_a_run(pin: str) -> bool:
    """Such as 7890 or 8642. A longer PIN is no better for one odd digit at an end, as in 123450."""
    steps = [(int(second) - int(first)) % 10 for first, second in pairwise(pin)]
    all_but_one = len(pin) > 4 and any(set(rest) in ({1}, {9}) for rest in (steps[1:], steps[:-1]))
    return all_but_one or set(steps) in ({1}, {2}, {8}, {9})


def _repeats(pin: str) -> bool:
    """Such as 408408, 408804 or 440088."""
    in_pairs = all(len(list(same)) > 1 for _, same in groupby(pin))
    return pin in (pin + pin)[1:-1] or pin == pin[::-1] or in_pairs


def _follows_the_keypad(pin: str) -> bool:
    """Whole rows, columns and diagonals, such as 147258 or 159753."""
    lines = [pin[start : start + 3] for start in range(0, len(pin), 3)]
    return all(line in _KEYPAD_LINES or line[::-1] in _KEYPAD_LINES for line in lines)

"""`pit staff`, and lists as spreadsheets save them."""

import pytest

from dealer_assist.mistakes import Mistake
from tests.pit import sqlite_pit
from tests.ui.cli.in_process import dealer_assist, squeezed

LIST = "badge,name,role\n0042,Zoë O'Neil,manager\n7001,=Ann Lee,dealer\n"
LISTED = (
    "Badge Name Role PIN set Standing "
    "7001 =Ann Lee dealer no PIN enabled 0042 Zoë O'Neil manager no PIN enabled"
)


@pytest.fixture
def staff(tmp_path):
    url = sqlite_pit(tmp_path)

    def run(*arguments, text=None):
        if text is not None:
            (file := tmp_path / "staff.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
            arguments = *arguments, file
        return squeezed(dealer_assist("pit", "staff", *arguments, "--pit", url).stdout)

    return run


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        "\ufeff" + LIST.replace("\n", "\r\n"),
        'Staff list;;\n\nRole;Full name;Badge No.\nMANAGER;Zoë  O\'Neil ;="0042"\n;;\nDealer;=Ann Lee;7001\n',
        "Badge\tName\tRole\tHired\n'0042\tZoë O'Neil\tManager\t3/4/21\n"
        "7001\t=Ann Lee\tdealer\t\n7001\t=Ann Lee\tdealer",
    ],
)
def test_a_list_gives_the_same_roster_however_it_was_saved(staff, text):
    assert staff("import", text=text).startswith(
        "Add 0042: Zoë O'Neil, manager Add 7001: =Ann Lee, dealer 2 changes"
    )
    assert staff("list") == LISTED


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("7003,Bo,boxman", "line 3: The role is dealer, floor, manager or surveillance, and not 'boxman'"),
        ("7003,,dealer", "line 3: The name is missing"),
        ("7003,Diaz, Bo,dealer", "line 3: It has more cells"),
        ("7002,Bo,dealer", "line 3: Badge 7002 is also on line 2"),
        ("1.23457E+11,Bo,dealer", "line 3: The spreadsheet has written the badge as the number"),
        ("42,Zoë O'Neil,manager", "line 3: Is 42 badge 0042, without its zeros"),
        ("pit:bo,Bo,dealer", "line 3: A badge cannot begin"),
        (f"7003,{'B' * 81},dealer", "line 3: The name"),
    ],
)
def test_a_bad_row_is_named_and_nothing_changes(staff, row, cause):
    staff("import", text=LIST)
    with pytest.raises(Mistake, match=cause):
        staff("import", text=f"badge,name,role\n7002,Al,dealer\n{row}\n")
    assert staff("list") == LISTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LIST.encode("cp1252"), "save it as CSV UTF-8"),
        ("badge,name\n1,Al", "no row has the headings"),
        ("badge,name,role\n", "nobody under them"),
        ("badge,name,role\n" + "".join(f"{n},Al,dealer\n" for n in range(1, 2_002)), "at most 2,000"),
    ],
    ids=["not UTF-8", "no role", "empty", "too long"],
)
def test_a_file_that_is_no_list_says_why(staff, text, cause):
    with pytest.raises(Mistake, match=cause):
        staff("import", text=text)


def test_a_second_list_shows_only_what_changes_and_enables_no_leaver(staff):
    staff("import", text=LIST)
    staff("disable", ";7001?")
    assert staff("import", text=LIST) == "7001 stays disabled. The roster already has all of that."
    promoted = LIST.replace("manager", "floor")
    assert "Change 0042: Zoë O'Neil, floor (was Zoë O'Neil, manager)" in staff(
        "import", "--dry-run", text=promoted
    )
    staff("enable", "7001")
    assert staff("list") == LISTED


def test_a_pin_comes_from_the_environment_and_a_poor_one_is_refused(staff, monkeypatch):
    staff("import", text=LIST)
    with pytest.raises(Mistake, match="PIT_NEW_PIN"):
        staff("pin", "7001")
    for badge, pin, cause in (
        ("7001", "123456", "too easy"),
        ("7001", "55o913", "digits"),
        ("8", "550913", "roster"),
    ):
        monkeypatch.setenv("PIT_NEW_PIN", pin)
        with pytest.raises(Mistake, match=cause):
            staff("pin", badge)
    assert staff("pin", "7001") == "=Ann Lee's PIN is set for every table."
    assert staff("list").count("no PIN") == 1

"""The roster on the pit screen."""

from PySide6.QtWidgets import QComboBox, QPlainTextEdit

from tests.pit import put_on_roster, switch


def at_staff(casino, name="Pat"):
    person = casino.sit(name)
    person.click("Staff")
    person.until(lambda: person.main_screen.staff.people.cells.rows)
    return person, person.main_screen.staff


def choose(person, badge):
    people = person.main_screen.staff.people
    person.until(lambda: badge in [cells[0] for cells in people.cells.rows])
    person.pick(people, [cells[0] for cells in people.cells.rows].index(badge))


def test_a_list_is_shown_before_it_is_imported_and_a_pin_then_works_at_every_table(casino, tmp_path):
    tables = [casino.table(name) for name in ("CW-01", "CW-02")]
    person, page = at_staff(casino)
    for text in ("badge,name,role\n7001,<b>Bo,boss", "badge,name,role\n7001,<b>Bo,dealer"):
        (tmp_path / "staff.csv").write_text(text)
        person.click("Import…")
        person.save_as(tmp_path / "staff.csv")
        person.awaits("line 2: The role is" if "boss" in text else "This makes 4 changes")
    assert (
        "Add 7001: <b>Bo, dealer\nBring in m: Mia Chen, manager"
        in person.sees(QPlainTextEdit)[0].toPlainText()
    )
    person.click("Make the changes")
    choose(person, "7001")
    person.click("Set PIN…")
    for again, said in (("915038", "differ"), ("915037", "PIN is set")):
        person.type(New_PIN="915037", The_same_again=again)
        person.click("Set PIN")
        person.awaits(said)
    person.until(lambda: all(table.table.state.staff.has_pin("7001") for table in tables))
    person.awaits("2 of 2 tables up to date")
    for table in tables:
        table.do("sign_in", badge="7001", pin="915037")
    assert page.tables.cells.rows == [["CW-01", "Up to date"], ["CW-02", "Up to date"]]


def test_each_table_shows_whether_it_has_really_taken_a_change(casino):
    running, off, failing = (casino.table(name) for name in ("CW-01", "CW-02", "CW-03"))
    casino.table("SCHOOL", practice=True)
    person, page = at_staff(casino)
    casino.switch_off(off)
    with failing.failing_disk():
        choose(person, "ann")
        person.click("Disable")
        person.click("Make the changes")
        person.awaits("1 of 3 tables up to date")
        person.until(lambda: "nothing can be recorded" in dict(page.tables.cells.rows)["CW-03"])
    states = dict(page.tables.cells.rows)
    assert states["CW-02"].startswith("Not up to date: switched off for")
    assert (states["CW-01"], states["SCHOOL"]) == ("Up to date", "Keeps its own staff, as a practice table")
    assert (running.view.dealer, off.view.dealer) == (None, "Ann Lee")
    failing.wait(seconds=1)
    person.awaits("2 of 3 tables up to date")


def test_the_floor_is_offered_only_dealers_and_a_leaver_is_signed_out_of_the_pit(casino):
    casino.table()
    boss = casino.sit().main_screen.session.pit
    put_on_roster(boss, ("9", "Ola New", "dealer"))
    person, _ = at_staff(casino, "f")
    choose(person, "m")
    assert not {"Disable", "Change…", "Set PIN…"} & set(person.offered)
    person.click("Add…")
    assert person.sees(QComboBox)[0].count() == 1
    person.type(Badge="9", Name="Al Ray")
    person.click("Add")
    assert person.reads("Badge 9 is already Ola New's")
    person.type(Badge=";7001234?")
    person.click("Add")
    choose(person, "7001234")
    switch(boss, "f", enabled=False)
    person.awaits("f is a disabled badge")
    assert person.main_screen is None

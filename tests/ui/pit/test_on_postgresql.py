"""The database's own sign-in and roles, and its going away."""

from uuid import uuid4

import pytest
from openpyxl import load_workbook

from tests.dealer_assist.reports.books import FLOOR
from tests.pit import PASSWORD, login, postgres_pit
from tests.postgres import running_postgres
from tests.ui.pit.sitting import Casino, deal


@pytest.fixture
def casino(stage, qtbot, postgres):
    with Casino(stage, qtbot, postgres_pit(postgres)) as made:
        yield made


def enrolled(casino, role, table=None):
    name = f"{role}_{uuid4().hex[:6]}"
    login(casino.url, name, role, table)
    return name


def test_a_wrong_password_and_a_tables_login_are_turned_away(casino):
    supervisor, table = enrolled(casino, "supervisor"), enrolled(casino, "table", "CW-01")
    person = casino.arrive()
    for name, password, said in ((supervisor, "guess", "password"), (table, PASSWORD, "a table's login")):
        person.sign_in(name, password)
        person.awaits(said)
        assert person.main_screen is None
        assert not person.reads(password)
    person.sign_in(supervisor, PASSWORD)
    person.awaits(f"{supervisor} · supervisor")
    person.click("Sign out")
    assert person.offered == ["Sign in"]


def test_each_role_is_offered_only_what_it_may_do(casino):
    table = casino.table()
    deal(table, "7H 7S")
    table.do("all_to_war")
    table.draw("4C 5D JC 9H 2S")
    table.do("ask_pit", command={"do": "void_round", "reason": "Exposed"})
    orders = {"Pause…", "Limits…", "Approve", "Deny"}

    eye = casino.sit(enrolled(casino, "surveillance"), PASSWORD)
    eye.pick(eye.main_screen.alerts.list, 0)
    assert eye.reads("Void round 1")
    assert not orders & set(eye.offered)
    eye.replay(1)
    assert "Show burns…" in eye.offered

    boss = casino.sit(name := enrolled(casino, "supervisor"), PASSWORD)
    boss.open_table()
    assert orders <= set(boss.offered)
    boss.click("Approve")
    boss.awaits("Done.")
    assert table.settled[1].void
    assert table.entries("pit_request_answered")[0].data["sender"] == name
    boss.replay(1)
    assert "Show burns…" not in boss.offered


def test_an_outage_leaves_the_floor_up_as_stale_with_its_age_until_the_database_is_back(stage, qtbot):
    with running_postgres() as server, Casino(stage, qtbot, postgres_pit(server)) as casino:
        casino.table()
        person = casino.sit("owner")
        server.kill()
        person.until(lambda: person.reads("s old. The tables deal on"), shipping=False)
        assert person.tiles["CW-01"].state[0].startswith("Stale · ")
        person.click("Rounds")
        person.click("Search")
        person.until(lambda: not person.reads("Searching"), shipping=False)
        server.start()
        person.until(lambda: person.reads("LIVE"), shipping=False)
        assert not person.reads("s old")


def test_an_auditor_enters_the_drops_signs_the_day_and_saves_its_workbook(casino, tmp_path):
    tables = [casino.table(name) for name in ("CW-01", "CW-02")]
    for table in tables:
        table.do("buy_in", seat=1, amount=1_200)
    tables[0].do("close_table", chips={"100": 88}, approver=FLOOR)
    person = casino.sit(name := enrolled(casino, "auditor"), PASSWORD)
    person.awaits("Not counted yet: CW-02. No drop yet: CW-01, CW-02.")
    assert not {"Sign the day…", "Enter drops"} & set(person.offered)
    person.type(**{"CW-01 drop": "1,200", "CW-02 drop": "1.200"})
    person.click("Enter drops")
    person.awaits("CW-02 drop: 1.200 could be")
    person.type(Gaming_day="2020-01-01")
    assert "Enter drops" not in person.offered
    person.click("Read again")
    person.awaits("No table was open")
    person.type(Gaming_day=f"{tables[0].view.day}")
    person.click("Read again")
    person.awaits("No drop yet")
    tables[1].do("close_table", chips={"100": 87}, approver=FLOOR)
    casino.ship()
    person.type(**{"CW-02 drop": "1200"})
    person.click("Enter drops")
    person.awaits("every drop is in")
    person.type(**{"CW-02 drop": "1200"})
    person.click("Sign the day…")
    assert person.reads("100.00 short")
    person.click("Sign")
    person.awaits(f"Signed by {name}")

    person.type(**{"CW-02 drop": "1300"})
    for _ in range(2):
        person.click("Enter drops")
    assert person.reads("Give a reason")
    person.type(Reason="A note was stuck in the box")
    person.click("Enter drops")
    person.awaits("Adjusted: USD drop 2,500.00")
    assert person.reads("Signed: USD drop 2,400.00")

    person.click("Reports")
    person.click("Save workbook…")
    assert "A note was stuck in the box" in person.main_screen.reports.report_view.toPlainText()
    person.save_as(tmp_path / "day.xlsx")
    person.awaits("Saved")
    assert "Adjustments" in load_workbook(tmp_path / "day.xlsx").sheetnames
    person.click("Staff")
    assert not {"Add…", "Import…"} & set(person.offered)

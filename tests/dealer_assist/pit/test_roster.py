"""One roster in the pit, as the tables follow it."""

import re
import shutil
from datetime import timedelta

import pytest

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import Pit, open_pit
from dealer_assist.pit.roster import Person
from dealer_assist.pit.staffing import Staffing, change_roster
from dealer_assist.table.api.commands import Pause
from dealer_assist.table.api.inputs import RosterRead
from tests.dealer_assist.reports.books import DEALERS_PIN, FLOOR, MANAGER, count, live_table
from tests.pit import Shipping, as_owner, give_pin, login, put_on_roster, sqlite_pit, switch
from tests.ui.cli.in_process import dealer_assist

ANN = {"badge": "ann", "pin": DEALERS_PIN}
STAFF = [("m", "Mia Chen", "manager"), ("f", "Fay Ward", "floor"), ("ann", "Ann Lee", "dealer")]
on_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


@pytest.fixture
def new_table(stage, shipping, url):
    """Makes a live table with no staff, which ships under a login of its own."""

    def make(name="CW-01", make=stage):
        table = make(table={"id": name, "practice": False}, pit={"url": "sqlite:///named-only"})
        own = url if url.startswith("sqlite") else login(url, name.lower(), table=name)
        table.ship = shipping(table, own).ship
        table.ship()
        return table

    return make


@pytest.fixture
def staffed(new_table, stage):
    """Makes an open table that added its own staff: those in STAFF, and Bo."""
    return lambda name="CW-01": new_table(name, lambda **sections: live_table(stage, **sections))


@pytest.fixture
def roster(pit):
    put_on_roster(pit, *STAFF)
    for who in (MANAGER, FLOOR, ANN):
        give_pin(pit, **who)


def test_a_pin_set_once_works_at_every_new_table_and_nobody_becomes_its_first_manager(roster, new_table):
    for table in (new_table("CW-01"), new_table("CW-02")):
        assert "in the pit" in table.refusal("add_staff", badge="x", name="X", role="manager", pin="480213")
        assert table.view.needs == "sign_in"
        table.do("sign_in", **ANN)
        count(table, 1_000, "open_table")
        table.ship()
        assert "argon2" not in table.published()


@on_sqlite
def test_a_table_signs_on_with_no_pit_and_takes_nothing_twice(roster, new_table, shipping):
    table = new_table()
    table.restart()
    table.do("sign_in", **ANN)
    head = table.table.record.journal.head
    shipping(table).ship()
    assert table.table.record.journal.head == head


def test_a_leaver_is_signed_out_finishes_the_round_and_can_come_back(staffed, pit):
    table = staffed().start(seat1=25)
    table.do("deal")
    switch(pit, "ANN", enabled=False)
    table.ship()
    table.draw("KS 2D")
    assert (table.nets(1), table.view.dealer) == ({1: "25.00"}, None)
    assert "disabled" in table.refusal("sign_in", **ANN)
    assert "only the pit" in table.refusal("enable_staff", badge="ann", approver=MANAGER)
    switch(pit, "ann", enabled=True)
    table.ship()
    table.do("sign_in", **ANN)


@on_sqlite
def test_the_first_change_brings_in_the_tables_staff_and_shows_each_clash(staffed, pit, watcher):
    one, two = staffed("CW-01"), staffed("CW-02")
    one.do("add_staff", badge="77", name="Al Ray", role="dealer", approver=FLOOR)
    two.do("add_staff", badge=";77?", name="Zed Moss", role="floor", pin="915037", approver=MANAGER)
    one.ship(), two.ship()
    plan = Staffing.read(pit).listing([Person("9", "Ola New", "dealer")])
    assert plan.lines == [
        "Add 9: Ola New, dealer",
        *(f"Bring in {badge}: {name}, {role}" for badge, name, role in (*STAFF, ("bo", "Bo Diaz", "dealer"))),
        "Clash: 77 is Al Ray, dealer, at CW-01; Zed Moss, floor, at CW-02. "
        "It is left as it is, until you add it.",
    ]
    change_roster(pit, plan)
    two.ship()
    assert (two.view.dealer, list(Staffing.read(pit).unlisted)) == ("Ann Lee", ["77"])
    assert [(alert.table, alert.code) for alert in watcher.look().alerts] == [("CW-02", "not_on_roster")]
    for approver in (FLOOR, {"badge": "77", "pin": "915037"}):
        two.do("pause", reason="to see who can sign", approver=approver)


@on_sqlite
def test_a_tables_own_pin_does_not_sign_for_another_person_or_role_of_that_badge(staffed, pit):
    table = staffed()
    put_on_roster(
        pit, ("bo", "Bo Diaz", "manager"), ("f", "Flo Other", "floor"), ("m", "CHEN, Mia", "manager")
    )
    table.ship()
    table.do("pause", reason="r", approver=MANAGER)
    assert table.refusal("pause", reason="r", approver=FLOOR)
    bo = {"badge": "bo", "pin": DEALERS_PIN}
    assert table.refusal("pause", reason="r", approver=bo)
    assert table.refusal("change_pin", badge="bo", pin="915037", approver=bo)


def test_a_pin_that_a_dealer_chooses_at_one_table_works_at_the_others(roster, new_table, pit):
    put_on_roster(pit, ("bo", "Bo Diaz", "dealer"))
    one, two = new_table("CW-01"), new_table("CW-02")
    first, second = {"badge": "bo", "pin": "915037"}, {"badge": "bo", "pin": "264880"}
    one.do("sign_in", **first, approver=FLOOR)
    one.ship(), two.ship()
    two.do("sign_in", **first)
    assert two.table.state.staff.members["bo"].pin_set_by == "f"
    two.do("change_pin", **second, approver=first)
    two.ship(), one.ship()
    assert one.refusal("sign_in", **first)
    one.do("sign_in", **second)
    assert as_owner(pit, "SELECT count(*) FROM pins WHERE badge_key = 'bo'") == [(1,)]
    assert "in the pit" in one.refusal("change_pin", badge="f", pin="703159", approver=FLOOR)


@on_sqlite
def test_a_pin_set_in_the_pit_outranks_one_chosen_at_a_table_that_was_cut_off(roster, new_table, pit):
    table = new_table()
    table.do("change_pin", badge="ann", pin="915037", approver=ANN)
    give_pin(pit, "ann", "264880")
    table.ship()
    table.do("sign_in", badge="ann", pin="264880")


@on_sqlite
def test_a_badge_disabled_at_a_table_stays_so_until_someone_enables_it(roster, new_table, pit):
    table = new_table()
    table.do("disable_staff", badge="ann", approver=FLOOR)
    put_on_roster(pit, ("ann", "Ann Lee-Ray", "dealer"))
    table.ship()
    assert pit.statuses()["CW-01"].unlike_roster == {"ann": "disabled"}
    table.wait(minutes=1)
    switch(pit, "ann", enabled=True)
    table.ship()
    table.do("sign_in", **ANN)
    assert table.view.dealer == "Ann Lee-Ray"


def test_a_pit_from_an_old_backup_brings_back_no_leaver_role_or_pin(stage, tmp_path):
    url, table = sqlite_pit(tmp_path), stage(table={"practice": False}, pit={"url": "sqlite:///named-only"})
    with open_pit(url) as pit:
        put_on_roster(pit, *STAFF)
        give_pin(pit, "f", "915037")
    shutil.copy(tmp_path / "pit.sqlite", tmp_path / "old.sqlite")
    with open_pit(url) as pit, Shipping(table, url) as shipping:
        shipping.ship()
        switch(pit, "ann", enabled=False)
        put_on_roster(pit, ("m", "Mia Chen", "dealer"))
        give_pin(pit, **FLOOR)
        shipping.ship()
    with Shipping(table, url.replace("pit.sqlite", "old.sqlite")) as shipping:
        shipping.ship()
        assert Pit(shipping.database).statuses()["CW-01"].unlike_roster == {"m": "dealer", "ann": "disabled"}
    assert "disabled" in table.refusal("sign_in", **ANN)
    table.do("pause", reason="r", approver=FLOOR)


@on_sqlite
def test_a_table_restored_from_the_pit_has_its_pins_back_with_no_restore_code(
    roster, new_table, shipping, url
):
    table = new_table()
    table.lose_computer()
    table.reconfigure_stopped(table={"practice": False}, pit={"url": url})
    said = dealer_assist("restore", "--from-pit", "-c", table.config.path).stdout
    assert ("The PINs of" in said, "restore code" in said) == (False, False)
    table.now += timedelta(minutes=1)
    table.restart()
    assert "pins_lost" not in table.alerts
    table.do("sign_in", **ANN)
    shipping(table).ship()
    count(table, 1_000, "open_table")


@on_sqlite
def test_a_restore_names_the_pins_that_the_roster_lacks_and_its_code_works(staffed, pit, shipping, url):
    table = staffed()
    put_on_roster(pit, *STAFF)
    give_pin(pit, **FLOOR)
    table.ship()
    table.lose_computer()
    table.reconfigure_stopped(table={"practice": False}, pit={"url": url})
    said = dealer_assist("restore", "--from-pit", "-c", table.config.path).stdout
    assert "The PINs of Mia Chen, Ann Lee, Bo Diaz." in said
    table.restart()
    shipping(table).ship()
    code = re.search(r"restore code: (\d+)", said)[1]
    table.do("change_pin", **MANAGER, approver=MANAGER | {"pin": code})


@on_sqlite
def test_a_table_says_when_the_roster_has_no_supervisors_pin(new_table, pit):
    put_on_roster(pit, *STAFF)
    table = new_table()
    assert list(table.alerts) == ["no_approver"]
    assert table.refusal("change_pin", **MANAGER, approver={"badge": "m", "pin": "264880"})
    give_pin(pit, **FLOOR)
    table.ship()
    assert not table.alerts


@on_sqlite
def test_a_table_keeps_its_own_staff_in_practice_off_the_pit_and_under_an_empty_roster(
    roster, new_table, stage, shipping
):
    practice, emptied, alone = stage(table={"id": "SCHOOL"}), new_table("CW-01"), new_table("CW-02")
    shipping(practice).ship()
    assert len(practice.view.staff) == 2
    emptied.signal(RosterRead((), None, emptied.now))
    alone.reconfigure_stopped(table={"id": "CW-02", "practice": False})
    alone.restart()
    for table in (emptied, alone):
        table.do("add_staff", badge="bo", name="Bo Diaz", role="dealer", approver=FLOOR)


@on_sqlite
def test_a_name_in_a_sqlite_pit_has_its_badges_role(roster, new_table, url):
    new_table()
    with open_pit(url, "f") as fay:
        put_on_roster(fay, ("bo", "Bo Diaz", "dealer"))
        give_pin(fay, "bo", "915037")
        fay.send("CW-01", Pause(reason="r"), round=None)
        for act in (
            lambda: put_on_roster(fay, ("f", "Fay Ward", "manager")),
            lambda: switch(fay, "m", enabled=False),
            lambda: give_pin(fay, "bo", "264880"),
        ):
            with pytest.raises(Mistake, match="a manager"):
                act()
    with pytest.raises(Mistake, match="dealers have no rights"), open_pit(url, "ann"):
        pass


def test_a_plan_that_someone_has_overtaken_changes_nothing(roster, pit):
    plan = Staffing.read(pit).listing([Person("9", "Ola New", "dealer"), Person("ann", "Ann Ray", "dealer")])
    switch(pit, "ann", enabled=False)
    with pytest.raises(Mistake, match="just changed badge ann"):
        change_roster(pit, plan)
    assert "9" not in Staffing.read(pit).listed


def test_a_badge_that_is_given_to_someone_else_loses_the_leavers_pin(roster, new_table, pit):
    table = new_table()
    switch(pit, "f", enabled=False)
    put_on_roster(pit, ("f", "New Hire", "floor"))
    switch(pit, "f", enabled=True)
    table.ship()
    assert table.refusal("pause", reason="r", approver=FLOOR)
    give_pin(pit, "f", "915037")
    table.ship()
    table.do("pause", reason="r", approver={"badge": "f", "pin": "915037"})


@on_sqlite
def test_an_enable_in_the_pit_does_not_undo_a_later_disable_at_a_table_that_was_cut_off(
    roster, new_table, pit
):
    table = new_table()
    switch(pit, "ann", enabled=True)
    table.do("disable_staff", badge="ann", approver=FLOOR)
    table.ship()
    assert "disabled" in table.refusal("sign_in", **ANN)


@on_sqlite
def test_a_dealer_who_is_promoted_while_a_new_pin_waits_gets_the_rosters_again(roster, new_table, pit):
    table = new_table()
    table.do("change_pin", badge="ann", pin="915037", approver=ANN)
    put_on_roster(pit, ("ann", "Ann Lee", "floor"))
    table.ship()
    table.do("pause", reason="r", approver=ANN)


@on_sqlite
def test_the_floor_cannot_list_a_tables_own_manager_as_a_dealer(roster, new_table, stage, url):
    def with_a_manager(**sections):
        table = stage(**sections)
        table.do("add_staff", badge="77", name="Al Ray", role="manager", pin="915037")
        return table

    new_table("CW-02", with_a_manager)
    with open_pit(url, "f") as fay, pytest.raises(Mistake, match="takes a manager"):
        put_on_roster(fay, ("77", "Al Ray", "dealer"))

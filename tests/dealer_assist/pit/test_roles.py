"""What PostgreSQL itself lets each login do, in plain SQL as well as through the program."""

import psycopg
import pytest

from dealer_assist.mistakes import Mistake
from dealer_assist.pit import enrolment
from dealer_assist.pit.database import NotAllowed, PitError
from dealer_assist.pit.maintenance import reindex
from dealer_assist.pit.members import PitMember
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.round_search import Search
from dealer_assist.pit.schema import metadata
from dealer_assist.pit.staffing import Staffing
from dealer_assist.table.api.commands import Pause, Resume, SetLimits
from tests.pit import PASSWORD, give_pin, login, own_rows, postgres_pit, put_on_roster, switch

PAUSE = Pause(reason="card change")
FROM_TABLES = {"journals", "entries", "hidden_cards", "faults", "beats", "rounds", "hands", "answers"}
MAY_ADD = {
    "table": FROM_TABLES | {"stills", "pins", "summaries"},
    "supervisor": {"requests", "acknowledgements", "alerts", "roster", "pins"},
    "surveillance": {"viewings", "acknowledgements", "alerts", "pins"},
    "auditor": {"drops", "signed_days", "summaries"},
}


@pytest.fixture
def url(postgres):
    return postgres_pit(postgres)


@pytest.fixture
def logins(url, stage, shipping, pit):
    """Two tables that have each finished a shoe and answered a request, and three people."""
    urls = {"table": login(url, "cw01", table="CW-01"), "other": login(url, "cw02", table="CW-02")}
    urls |= {role: login(url, f"{role} on duty", role) for role in ("supervisor", "surveillance", "auditor")}
    for name, whose in (("CW-01", "table"), ("CW-02", "other")):
        ships = shipping(stage(table={"id": name}).start(seat1=25), urls[whose])
        ships.staged.draw("KS 2D")
        ships.staged.do("load_shoe")
        ships.staged.draw("2H")
        ships.ship()
        pit.send(name, PAUSE, round=1)
        ships.ship()
        assert list(pit.copy(name).rows()) == own_rows(ships.staged)
    return urls


@pytest.fixture
def sql(logins, opened):
    def connect(role):
        plain = logins[role].replace("+psycopg", "").replace(" ", "%20")
        return opened(psycopg.connect(plain, autocommit=True, options="-c search_path=pit"))

    return connect


def is_refused(connection, statement):
    try:
        connection.execute(statement)
    except psycopg.errors.InsufficientPrivilege:
        return True
    return False


def test_nobody_changes_anything_and_each_adds_only_what_its_job_takes(sql):
    for role, may_add in MAY_ADD.items():
        connection, added = sql(role), set()
        for name, table in metadata.tables.items():
            column = table.columns[0].name
            for change in (f"UPDATE {name} SET {column} = 'x'", f"DELETE FROM {name}", f"TRUNCATE {name}"):
                assert is_refused(connection, change), (role, change)
            assert is_refused(connection, f"ALTER TABLE {name} DISABLE ROW LEVEL SECURITY")
            if not is_refused(connection, f"INSERT INTO {name} ({column}) SELECT 'x' WHERE false"):
                added.add(name)
        assert added == may_add
        assert is_refused(connection, "CREATE TABLE pit.mine ()")


def test_a_table_reads_and_adds_only_its_own(sql, pit):
    table, theirs = sql("table"), pit.copy("CW-02").journal
    for name in ("journals", "entries", "beats", "answers", "requests", "members"):
        assert table.execute(f"SELECT DISTINCT table_id FROM {name}").fetchall() == [("CW-01",)]
    for name in ("hidden_cards", "viewings", "acknowledgements", "rounds", "hands", "signed_days", "alerts"):
        assert is_refused(table, f"SELECT * FROM {name}")
    for name in FROM_TABLES:
        with pytest.raises(psycopg.errors.InsufficientPrivilege, match="row-level security"):
            table.execute(f"INSERT INTO {name} (table_id, journal) VALUES ('CW-02', '{theirs}')")
    assert table.execute("UPDATE beats SET status = '' WHERE table_id = 'CW-02'").rowcount == 0
    [(in_future,)] = table.execute("UPDATE beats SET at = '2999-01-01' RETURNING at > now()")
    assert not in_future


def test_a_table_with_anothers_login_is_told_so(logins, stage, shipping):
    with pytest.raises(NotAllowed, match="as table CW-02, not as table CW-01"):
        shipping(stage(), logins["other"]).ship()


def test_the_database_names_the_sender(sql, logins, pit):
    supervisor = sql("supervisor")
    supervisor.execute("""INSERT INTO requests
        SELECT 'claimed', table_id, journal, '{}', NULL, 60, 'boss', '2999-01-01' FROM journals LIMIT 1""")
    supervisor.execute("INSERT INTO acknowledgements VALUES ('key', 'the manager', '2999-01-01')")
    with open_pit(logins["supervisor"]) as theirs:
        sent = theirs.requests(["claimed", theirs.send("CW-01", PAUSE, round=1)])
        signed = theirs.acknowledged(["key"])["key"]
    names = [(request.sender, request.sent_at.year < 2999) for request in sent]
    assert [*names, (signed.who, signed.at.year < 2999)] == [("supervisor on duty", True)] * 3


def test_surveillance_reads_everything_and_orders_nothing(logins, opened):
    pit = opened(open_pit(logins["surveillance"]))
    assert (list(pit.watch().look().tiles), len(pit.search(Search()))) == (["CW-01", "CW-02"], 2)
    assert [sent.outcome for sent in pit.requests()] == ["done", "done"]
    for act in (
        lambda: pit.send("CW-01", PAUSE, round=1),
        lambda: reindex(pit),
    ):
        with pytest.raises(NotAllowed):
            act()


def test_only_surveillance_sees_hidden_cards(logins, sql, opened):
    supervisor, surveillance = (opened(open_pit(logins[role])) for role in ("supervisor", "surveillance"))
    assert "QS" in surveillance.hidden_cards("CW-01", 1, "a dispute").values()
    with pytest.raises(NotAllowed):
        supervisor.hidden_cards("CW-01", 1, "curious")
    assert is_refused(sql("supervisor"), "SELECT * FROM hidden_cards")
    assert [(seen.who, seen.table) for seen in supervisor.viewings()] == [("surveillance on duty", "CW-01")]


def test_hidden_cards_show_only_after_a_viewing_is_committed(sql):
    watcher, view = (
        sql("surveillance"),
        "INSERT INTO viewings VALUES ('CW-01', 1, 'why', 'nobody', '2999-01-01')",
    )

    def seen():
        return watcher.execute("SELECT DISTINCT table_id FROM hidden_cards").fetchall()

    assert seen() == []
    with watcher.transaction(force_rollback=True):
        with watcher.transaction():
            watcher.execute(view)
        assert seen() == []
    watcher.execute(view)
    assert seen() == [("CW-01",)]


def test_a_revoked_login_loses_its_rights_at_once(logins, pit, opened):
    theirs = opened(open_pit(logins["supervisor"]))
    with pytest.raises(NotAllowed, match="Only the database's owner"):
        enrolment.revoke(theirs.database, "cw01")
    enrolment.revoke(pit.database, "supervisor on duty")
    with pytest.raises(PitError):
        theirs.acknowledge("key")
    with pytest.raises(NotAllowed, match="not enrolled"), open_pit(logins["supervisor"]):
        pass


@pytest.mark.parametrize("now", [None, "surveillance"])
def test_waiting_requests_are_withdrawn_with_their_senders_authority(url, stage, shipping, pit, opened, now):
    ships = shipping(stage(), login(url, "cw01", table="CW-01"))
    ships.ship()
    ana, bo = (opened(open_pit(login(url, name, "supervisor"))) for name in ("ana", "bo"))
    ana.send("CW-01", PAUSE, round=None)
    ships.ship()
    ana.send("CW-01", Resume(), round=None)
    bo.send("CW-01", SetLimits(minimum=10), round=None)
    login(url, "ana", now) if now else enrolment.revoke(pit.database, "ana")
    for name in ("ana", "bo"):
        login(url, name, "supervisor")
    ana.send("CW-01", SetLimits(minimum=15), round=None)
    ships.ship()
    assert [sent.outcome for sent in bo.requests()][::-1] == ["done", "withdrawn", "done", "done"]
    assert ships.staged.table.state.supervision.paused == PAUSE.reason


def test_enrolling_again_changes_the_role_and_leaves_nothing_of_the_old(url, sql, pit):
    connection = sql("surveillance")
    enrolment.enrol(pit.database, PitMember("surveillance on duty", "supervisor"), None)
    assert is_refused(connection, "SELECT * FROM hidden_cards")
    with open_pit(url, "surveillance on duty", PASSWORD) as again:
        assert again.me.role == "supervisor"


def test_a_name_is_only_ever_a_name(url, pit, postgres):
    name = """Zoë "O'Neil"; --%s {0} :x"""
    enrolment.enrol(pit.database, PitMember(name, "supervisor"), "it's \\ %s")
    with open_pit(url, name, "it's \\ %s") as theirs:
        assert theirs.me == PitMember(name, "supervisor")
    for wrong, cause in (("é" * 32, "63 bytes"), ("owner", "owner's rights"), ("postgres", "owner's rights")):
        with pytest.raises(Mistake, match=cause):
            enrolment.enrol(pit.database, PitMember(wrong, "supervisor"), PASSWORD)


def test_a_refusal_says_which_right_is_missing_and_no_other_failure_quotes_its_detail(pit):
    for code, is_quoted in (("insufficient_privilege", True), ("unique_violation", False)):
        with pytest.raises(PitError) as failure, pit.database.transaction() as connection:
            connection.exec_driver_sql(f"DO $$ BEGIN RAISE {code} USING DETAIL = 'In detail.'; END $$")
        assert str(failure.value).endswith("In detail.") == is_quoted


def test_a_login_that_someone_else_made_needs_the_admin_option_from_postgresql_16(pit, postgres):
    member = PitMember("made by the administrator", "auditor")
    with postgres.connect("postgres") as admin:
        admin.execute(f'CREATE ROLE "{member.name}" LOGIN')
        if admin.info.server_version >= 16_00_00:
            with pytest.raises(NotAllowed, match="ADMIN option"):
                enrolment.enrol(pit.database, member, PASSWORD)
            admin.execute(f'GRANT "{member.name}" TO owner WITH ADMIN OPTION, INHERIT FALSE, SET FALSE')
    assert enrolment.enrol(pit.database, member, PASSWORD) == member


def test_the_urls_password_is_not_tried_for_another_name(url):
    login(url, "floor 2", "supervisor")
    with pytest.raises(PitError, match="no password supplied"), open_pit(url, "floor 2"):
        pass


STAFF = [("D1", "Dee", "dealer"), ("D2", "Dan", "dealer"), ("F1", "Fay", "floor"), ("M1", "Mia", "manager")]
LIST = "INSERT INTO roster VALUES ('{0}', '{0}', 'Someone', '{1}', {2}, false)"
PIN = "INSERT INTO pins (badge_key, pin_hash) VALUES ('{}', 'a hash')"
REQUEST = "INSERT INTO requests SELECT gen_random_uuid(), table_id, journal, '{}', NULL, 60 FROM journals"
DROP = "INSERT INTO drops VALUES ('CW-01', '2030-03-01', 'USD', 100, {})"
SIGN = "INSERT INTO signed_days VALUES ('2030-03-01', '[]')"


@pytest.fixture
def badges(url, logins, pit):
    """Logins that are named for badges, in another letter case. Each was enrolled as a supervisor."""
    logins |= {name: login(url, name, "supervisor") for name in ("d1", "f1", "m1")}
    put_on_roster(pit, *STAFF)
    give_pin(pit, "D2", "550913")
    give_pin(pit, "M1", "731958")


def may(connection, statement):
    with connection.transaction(force_rollback=True):
        try:
            with connection.transaction():
                return connection.execute(statement).rowcount > 0
        except psycopg.errors.InsufficientPrivilege:
            return False


def test_each_role_can_do_just_what_the_manual_says(badges, sql):
    managers = {"supervisor", "m1"}
    allowed = {
        "SELECT FROM entries": {*managers, "f1", "surveillance", "auditor", "table"},
        "SELECT FROM roster": {*managers, "f1", "surveillance", "auditor", "table"},
        "SELECT pin_hash FROM pins": {"table"},
        "SELECT FROM pins WHERE pin_hash LIKE '$%'": {"table"},
        "SELECT FROM hidden_cards": set(),
        "INSERT INTO viewings VALUES ('CW-01', 1, 'why')": {"surveillance"},
        REQUEST: {*managers, "f1"},
        "INSERT INTO acknowledgements VALUES ('key')": {*managers, "f1", "surveillance"},
        LIST.format("new", "dealer", True): {*managers, "f1"},
        LIST.format("d2", "dealer", False): {*managers, "f1"},
        LIST.format("new", "floor", True): managers,
        LIST.format("f1", "manager", True): managers,
        LIST.format("m1", "dealer", True): managers,
        LIST.format("supervisor on duty", "dealer", True): managers,
        LIST.format("m1", "surveillance", True): set(),
        LIST.format("surveillance on duty", "manager", True): set(),
        LIST.format("auditor on duty", "dealer", True): set(),
        PIN.format("d1"): {*managers, "f1", "table"},
        PIN.format("d2"): {*managers, "table"},
        PIN.format("f1"): {*managers, "f1"},
        PIN.format("m1"): managers,
        PIN.format("nobody"): set(),
        DROP.format("NULL"): {"auditor"},
        SIGN: {"auditor"},
        "INSERT INTO summaries VALUES ('CW-01', '2030-03-01', 'day', '', '', '')": {"auditor", "table"},
        "INSERT INTO summaries VALUES ('CW-02', '2030-03-01', 'day', '', '', '')": {"auditor"},
    }
    sessions = {who: sql(who) for who in (*managers, "f1", "d1", "surveillance", "auditor", "table")}
    found = {each: {who for who, session in sessions.items() if may(session, each)} for each in allowed}
    assert found == allowed


def test_a_leavers_open_session_loses_every_right(badges, sql, logins, pit):
    session = sql("m1")
    switch(pit, "M1", enabled=False)
    for statement in (
        "SELECT FROM entries",
        "SELECT FROM roster",
        REQUEST,
        LIST.format("m1", "manager", True),
    ):
        assert not may(session, statement)
    with pytest.raises(NotAllowed, match="a disabled badge"), open_pit(logins["m1"]):
        pass


def test_only_the_owner_moves_a_login_into_surveillance(badges, logins, pit, opened):
    with pytest.raises(NotAllowed, match=r"^Badge F1 has a pit login\. Only the owner"):
        put_on_roster(opened(open_pit(logins["m1"])), ("F1", "Fay", "surveillance"))
    put_on_roster(pit, ("F1", "Fay", "surveillance"))
    fay = opened(open_pit(logins["f1"]))
    assert "QS" in fay.hidden_cards("CW-01", 1, "a dispute").values()
    with pytest.raises(NotAllowed):
        fay.send("CW-01", PAUSE, round=1)
    manager = opened(open_pit(logins["m1"]))
    switch(manager, "F1", enabled=False)
    with pytest.raises(NotAllowed, match="Only the owner"):
        switch(manager, "F1", enabled=True)


def test_a_row_made_by_hand_cannot_pass_for_another_badge(badges, sql, pit):
    sql("f1").execute("INSERT INTO roster VALUES ('new', 'M1', 'Someone', 'dealer', false, true)")
    assert Staffing.read(pit).person("M1") == ("M1", "Mia", "manager", True)


def test_a_signed_day_takes_a_new_drop_only_with_a_reason_and_under_the_auditors_own_name(sql):
    auditor = sql("auditor")
    auditor.execute(SIGN)
    assert not may(auditor, DROP.format("NULL"))
    added = auditor.execute(
        DROP.format("'recount', 'the boss', '2999-01-01'") + " RETURNING who, at < '2999-01-01'"
    )
    assert added.fetchall() == [("auditor on duty", True)]

"""The roster, the auditor's drops and signed days, finished days' summaries, and past alerts."""

from typing import Any

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    PrimaryKeyConstraint,
    Text,
    text,
)

from dealer_assist.table.api.codes import code_key

revision = "0002"
down_revision = "0001"

Moment = DateTime(timezone=True)
SIGNED = {"who": Text, "at": Moment}
OPTIONAL = {"pins.set_by", "drops.reason"}
APPEND_ONLY = ("roster", "drops", "signed_days", "alerts")
FROM_TABLES = ("journals", "entries", "faults", "beats", "rounds", "hands", "answers", "stills")

IS_OWNER = (
    "(SELECT pg_has_role(session_user, relowner, 'USAGE') FROM pg_class WHERE oid = 'roster'::regclass)"
)
# One writer at a time, each later than the last. So a table that is up to one time has missed no row.
SIGN_IN_TURN = """PERFORM pg_advisory_xact_lock(hashtext('dealer-assist turn'));
    NEW.who = session_user; NEW.at = greatest(clock_timestamp(), greatest({}) + interval '1 microsecond')"""
IN_THE_ROSTERS_TURN = SIGN_IN_TURN.format("(SELECT max(at) FROM roster), (SELECT max(at) FROM pins)")
# A disabled badge that is given another name has been given to someone else.
FORGET_A_LEAVERS_PIN = """DELETE FROM pins WHERE badge_key = NEW.badge_key AND (
    SELECT NOT enabled AND name <> NEW.name FROM roster
    WHERE badge_key = NEW.badge_key ORDER BY at DESC LIMIT 1)"""


def upgrade() -> None:
    _create_tables()
    if op.get_bind().dialect.name == "sqlite":
        _guard_sqlite()
    else:
        _know_logins_by_badge()
        _guard_postgresql()
        _guard_the_roster()
        _limit_rows()


def _create(name: str, key: list[str], check: str, /, **types: Any) -> None:
    columns = [
        Column(column, kind, nullable=f"{name}.{column}" in OPTIONAL) for column, kind in types.items()
    ]
    op.create_table(name, *columns, PrimaryKeyConstraint(*key), CheckConstraint(check))


def _create_tables() -> None:
    is_a_member = """role IN ('dealer', 'floor', 'manager', 'surveillance') AND length(name) BETWEEN 1 AND 80
        AND length(badge) BETWEEN 1 AND 40 AND length(badge_key) BETWEEN 1 AND 120"""
    member = {"badge_key": Text, "badge": Text, "name": Text, "role": Text}
    _create("roster", ["at"], is_a_member, **member, enabled=Boolean, enables=Boolean, **SIGNED)
    op.create_index("roster_by_badge", "roster", ["badge_key", "at"])
    is_a_hash = "length(pin_hash) <= 200 AND length(set_by) <= 63"
    _create("pins", ["at"], is_a_hash, badge_key=Text, pin_hash=Text, set_by=Text, **SIGNED)

    is_a_drop = """amount BETWEEN 0 AND 10000000000000 AND length(currency) = 3
        AND length(reason) BETWEEN 1 AND 500"""
    drop = {"table_id": Text, "day": Text, "currency": Text, "amount": BigInteger, "reason": Text}
    _create("drops", ["table_id", "at"], is_a_drop, **drop, **SIGNED)
    _create("signed_days", ["day"], "length(day) = 10", day=Text, figures=Text, **SIGNED)
    summary = dict.fromkeys(("table_id", "day", "report", "code", "basis", "sheets"), Text)
    _create("summaries", ["table_id", "day", "report"], "length(day) = 10", **summary)

    alert = {"key": Text, "table_id": Text, "code": Text, "text": Text, "since": Moment}
    _create("alerts", ["key"], "length(key) <= 300 AND length(text) <= 2000", **alert, **SIGNED)
    op.create_index("alerts_by_time", "alerts", ["since"])
    op.add_column("acknowledgements", Column("note", Text))
    op.add_column("members", Column("badge_key", Text))


def _guard_sqlite() -> None:
    for table in APPEND_ONLY:
        for change in ("update", "delete"):
            refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            op.execute(f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} {refuse}")
    op.execute("""CREATE TRIGGER pins_replaced BEFORE INSERT ON pins
        BEGIN DELETE FROM pins WHERE badge_key = NEW.badge_key; END""")
    op.execute(f"CREATE TRIGGER badge_reissued BEFORE INSERT ON roster BEGIN {FORGET_A_LEAVERS_PIN}; END")


def _function(signature: str, body: str, kind: str = "VOLATILE") -> None:
    """It runs with the owner's rights, since it reads rows that its caller may not."""
    op.execute(f"""CREATE FUNCTION {signature} LANGUAGE plpgsql {kind} SECURITY DEFINER
        SET search_path = pit, pg_temp AS $$ {body} $$""")


def _before_adding(table: str, variables: str, body: str) -> None:
    _function(f"adding_{table}() RETURNS trigger", f"DECLARE {variables} BEGIN {body}; RETURN NEW; END")
    op.execute(
        f"CREATE TRIGGER adding BEFORE INSERT ON {table} FOR EACH ROW EXECUTE FUNCTION adding_{table}()"
    )


def _refuse_unless(condition: str, message: str) -> str:
    return f"""IF ({condition}) IS NOT TRUE
        THEN RAISE insufficient_privilege USING SCHEMA = 'pit', MESSAGE = {message}; END IF"""


def _know_logins_by_badge() -> None:
    op.drop_constraint("members_role_check", "members")
    roles = "role IN ('table', 'supervisor', 'surveillance', 'auditor')"
    op.create_check_constraint("members_role_check", "members", roles)
    connection = op.get_bind()
    for name in connection.scalars(text("SELECT name FROM members WHERE role <> 'table'")).all():
        named = {"key": code_key(name), "name": name}
        connection.execute(text("UPDATE members SET badge_key = :key WHERE name = :name"), named)
    role = """BEGIN RETURN (SELECT coalesce(
            (SELECT CASE WHEN r.enabled THEN r.role ELSE 'disabled' END FROM roster r
             WHERE r.badge_key = m.badge_key ORDER BY r.at DESC LIMIT 1), m.role)
        FROM members m WHERE m.name = login); END"""
    _function("role_of(login text) RETURNS text", role, "STABLE")


def _guard_postgresql() -> None:
    for table in APPEND_ONLY:
        op.execute(f"""CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}
            FOR EACH STATEMENT EXECUTE FUNCTION append_only()""")
    for table in ("signed_days", "alerts"):
        op.execute(f"CREATE TRIGGER signed BEFORE INSERT ON {table} FOR EACH ROW EXECUTE FUNCTION signed()")
    for table in ("drops", "signed_days", "summaries"):
        op.create_check_constraint(f"{table}_of_a_day", table, "day = to_char(day::date, 'YYYY-MM-DD')")
    op.create_check_constraint("short_note", "acknowledgements", "length(note) <= 500")
    op.create_check_constraint("one_line", "roster", "badge_key || badge || name !~ '[[:cntrl:]]'")
    explained = _refuse_unless(
        "NEW.reason IS NOT NULL OR NOT EXISTS (SELECT FROM signed_days WHERE day = NEW.day)",
        "'That day is signed, so a new drop needs a reason.'",
    )
    in_turn = SIGN_IN_TURN.format("(SELECT max(at) FROM drops WHERE table_id = NEW.table_id)")
    _before_adding("drops", "", f"{in_turn}; {explained}")


def _guard_the_roster() -> None:
    variables = f"me text = CASE WHEN {IS_OWNER} THEN 'owner' ELSE role_of(session_user) END; was roster;"
    latest = "SELECT * INTO was FROM roster WHERE badge_key = NEW.badge_key ORDER BY at DESC LIMIT 1"
    manages, logins = (
        "me IN ('owner', 'supervisor', 'manager')",
        "FROM members WHERE badge_key = NEW.badge_key",
    )
    has_authority = _refuse_unless(
        f"""{manages} OR me = 'floor' AND NEW.role = 'dealer'
            AND (was.role = 'dealer' OR was.role IS NULL AND NOT EXISTS (SELECT {logins}))""",
        "'The floor looks after dealers, and a manager after everyone.'",
    )
    # Otherwise a manager could give a login of their own the hidden cards, or take the auditor's away.
    stays_in_its_department = _refuse_unless(
        f"""me = 'owner' OR NOT EXISTS (SELECT {logins} AND (coalesce(was.role, role) = 'auditor'
            OR (coalesce(was.role, role) = 'surveillance') <> (NEW.role = 'surveillance')
            OR NEW.role = 'surveillance' AND NEW.enabled AND NOT was.enabled))""",
        """'Badge ' || NEW.badge || ' has a pit login. Only the owner of the database can move a login into '
            || 'or out of surveillance or audit.'""",
    )
    _before_adding(
        "roster",
        variables,
        "; ".join(
            (IN_THE_ROSTERS_TURN, latest, has_authority, stays_in_its_department, FORGET_A_LEAVERS_PIN)
        ),
    )

    is_own = f"EXISTS (SELECT {logins} AND name = session_user)"
    is_first = "NOT EXISTS (SELECT FROM pins WHERE badge_key = NEW.badge_key)"
    may_set = _refuse_unless(
        f"""was.enabled AND ({manages} OR {is_own}
            OR was.role = 'dealer' AND (me = 'table' OR me = 'floor' AND {is_first}))""",
        "'That PIN is set by that person or a manager, and only while the badge is enabled.'",
    )
    name_the_setter = (
        f"IF me <> 'table' THEN NEW.set_by = CASE WHEN NOT {is_own} THEN session_user END; END IF"
    )
    forget_the_old = "DELETE FROM pins WHERE badge_key = NEW.badge_key"
    _before_adding(
        "pins", variables, f"{IN_THE_ROSTERS_TURN}; {latest}; {may_set}; {name_the_setter}; {forget_the_old}"
    )


def _limit_rows() -> None:
    """A login's role is looked up at each statement, so a leaver's open session loses its rights too."""
    own = "table_id = (SELECT table_id FROM members WHERE name = session_user)"
    table = "(SELECT role FROM members WHERE name = session_user) = 'table'"
    role = "(SELECT role_of(session_user))"
    supervisor = f"{role} IN ('supervisor', 'floor', 'manager')"
    watcher, auditor = f"{role} = 'surveillance'", f"{role} = 'auditor'"
    person = f"{role} IN ('supervisor', 'floor', 'manager', 'surveillance', 'auditor')"
    answers_alerts = f"{supervisor} OR {watcher}"
    # As before, the viewing must already be committed.
    recorded = """EXISTS (SELECT FROM viewings v
        WHERE v.table_id = hidden_cards.table_id AND v.shoe = hidden_cards.shoe AND v.who = session_user
        AND v.at > statement_timestamp() - interval '1 minute'
        AND v.xact IS DISTINCT FROM pg_current_xact_id_if_assigned())"""
    changed = dict.fromkeys(FROM_TABLES, (f"{own} OR {person}", own)) | {
        "hidden_cards": (f"{watcher} AND {recorded}", own),
        "requests": (f"{own} OR {person}", supervisor),
        "acknowledgements": (person, answers_alerts),
        "viewings": (person, watcher),
    }
    for name, (read, add) in changed.items():
        op.execute(f"ALTER POLICY reading ON {name} USING ({read})")
        op.execute(f"ALTER POLICY adding ON {name} WITH CHECK ({add})")
    added = {
        "roster": (f"{table} OR {person}", supervisor),
        "pins": (f"{table} OR {person}", f"{table} OR {answers_alerts}"),
        "drops": (f"{own} OR {person}", auditor),
        "signed_days": (person, auditor),
        "summaries": (f"{own} OR {person}", f"{own} OR {auditor}"),
        "alerts": (person, answers_alerts),
    }
    for name, (read, add) in added.items():
        op.execute(f"ALTER TABLE {name} ENABLE ROW LEVEL SECURITY")
        op.execute(f"CREATE POLICY reading ON {name} FOR SELECT USING ({read})")
        op.execute(f"CREATE POLICY adding ON {name} FOR INSERT WITH CHECK ({add})")
    op.execute(f"CREATE POLICY renewing ON summaries FOR UPDATE USING ({own} OR {auditor})")

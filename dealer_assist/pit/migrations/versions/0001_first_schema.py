"""Copies of the journals, their indexes, heartbeats, requests, and who may touch which."""

from typing import Any

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Constraint,
    DateTime,
    ForeignKeyConstraint,
    PrimaryKeyConstraint,
    Text,
)

revision = "0001"
down_revision = None

Moment = DateTime(timezone=True)
JOURNAL = {"table_id": Text, "journal": Text}
ENTRY = {**JOURNAL, "seq": BigInteger}
SIGNED = {"who": Text, "at": Moment}
OPTIONAL = {
    "journals.parent", "entries.round", "hands.player", "answers.refusal", "members.table_id",
    "requests.round",
}  # fmt: skip

APPEND_ONLY = ("journals", "entries", "hidden_cards", "faults", "requests", "acknowledgements", "viewings")
FROM_TABLES = ("journals", "entries", "faults", "beats", "rounds", "hands", "answers")

# The hash that an entry must follow: the one before it in its journal, or where that journal branched off.
PREVIOUS_HASH = """coalesce(
    (SELECT e.hash FROM entries e
     WHERE e.table_id = NEW.table_id AND e.journal = NEW.journal AND e.seq = NEW.seq - 1),
    (SELECT CASE WHEN j.parent IS NULL THEN '{zeros}' ELSE
        (SELECT e.hash FROM entries e
         WHERE e.table_id = j.table_id AND e.journal = j.parent AND e.seq = j.parent_seq) END
     FROM journals j
     WHERE j.table_id = NEW.table_id AND j.journal = NEW.journal AND j.parent_seq = NEW.seq - 1)
)""".format(zeros="0" * 64)
UNCHAINED = "the entry does not follow from the one before it"


def upgrade() -> None:
    _create_tables()
    if op.get_bind().dialect.name == "sqlite":
        _guard_sqlite()
    else:
        _guard_postgresql()
        _limit_rows()


def _create(name: str, key: Any, /, *constraints: Constraint, **types: Any) -> None:
    columns = [
        Column(column, kind, nullable=f"{name}.{column}" in OPTIONAL, autoincrement=False)
        for column, kind in types.items()
    ]
    op.create_table(name, *columns, *([PrimaryKeyConstraint(*key)] if key else []), *constraints)


def _of_a_journal(column: str = "journal") -> Constraint:
    return ForeignKeyConstraint(["table_id", column], ["journals.table_id", "journals.journal"])


def _create_tables() -> None:
    number = BigInteger
    rooted = CheckConstraint("(parent IS NULL) = (parent_seq = 0) AND parent <> journal")
    lineage = {"parent": Text, "parent_seq": number}
    _create(
        "journals",
        JOURNAL,
        _of_a_journal("parent"),
        rooted,
        **JOURNAL,
        practice=Boolean,
        **lineage,
        at=Moment,
    )
    # No foreign key: the chain's trigger finds an entry's journal anyway.
    _create("entries", ENTRY, **ENTRY, day=Text, round=number, kind=Text, body=Text, hash=Text)
    op.create_index("entries_by_day", "entries", [*JOURNAL, "day", "kind"])
    op.create_index("entries_by_round", "entries", [*JOURNAL, "round", "kind"])
    card = {"shoe": number, "draw": number, "card": Text, "salt": Text}
    _create("hidden_cards", ["table_id", "shoe", "draw", "salt"], **JOURNAL, **card)
    _create("faults", ENTRY, _of_a_journal(), **ENTRY, text=Text, at=Moment)
    _create("beats", JOURNAL, _of_a_journal(), **JOURNAL, at=Moment, digest=Text, status=Text)

    dealt = {"round": number, "opened_at": Moment, "dealer": Text, "dealer_name": Text}
    _create("rounds", ENTRY, **ENTRY, **dealt, void=Boolean, corrected=Boolean)
    op.create_index("rounds_by_time", "rounds", ["opened_at"])
    op.create_index("rounds_by_table", "rounds", ["table_id", "opened_at"])
    _create(
        "hands", [*ENTRY, "seat"], **ENTRY, seat=number, player=Text, initial=number, tie=number, net=number
    )
    _create("answers", [*ENTRY], **ENTRY, request=Text, refusal=Text)
    op.create_index("answers_by_request", "answers", ["request"])

    role = CheckConstraint("role IN ('table', 'supervisor', 'surveillance')")
    seated = CheckConstraint("(role = 'table') = (table_id IS NOT NULL)")
    _create("members", ["name"], role, seated, name=Text, role=Text, table_id=Text)
    asked = {"command": Text, "round": number, "seconds": number}
    bounded = CheckConstraint("seconds BETWEEN 1 AND 86400 AND length(command) <= 16384 AND length(id) <= 64")
    _create("requests", ["id"], _of_a_journal(), bounded, id=Text, **JOURNAL, **asked, **SIGNED)
    op.create_index("requests_by_journal", "requests", [*JOURNAL, "at"])
    op.create_index("requests_by_time", "requests", ["at"])
    _create("acknowledgements", ["key"], key=Text, **SIGNED)
    _create("viewings", [], table_id=Text, shoe=number, reason=Text, **SIGNED)
    op.create_index("viewings_by_shoe", "viewings", ["table_id", "shoe"])


def _guard_sqlite() -> None:
    for table in APPEND_ONLY:
        for change in ("update", "delete"):
            refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            op.execute(f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} {refuse}")
    # SQLite has no SHA-256 of its own, so each of our connections lends it `chain`.
    op.execute(f"""CREATE TRIGGER entries_chained BEFORE INSERT ON entries
        WHEN NEW.hash IS NOT chain({PREVIOUS_HASH}, NEW.body)
        BEGIN SELECT RAISE(ABORT, '{UNCHAINED}'); END""")


def _trigger(name: str, when: str, tables: tuple[str, ...], body: str, each: str = "ROW") -> None:
    # With pg_temp last, nobody's temporary table can stand in for one of ours.
    op.execute(f"""CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET search_path = pit, pg_temp
        AS $$ BEGIN {body}; RETURN NEW; END $$""")
    for table in tables:
        op.execute(f"CREATE TRIGGER {name} {when} ON {table} FOR EACH {each} EXECUTE FUNCTION {name}()")


def _guard_postgresql() -> None:
    op.execute("ALTER TABLE viewings ADD xact xid8 NOT NULL")
    refuse = "RAISE insufficient_privilege USING MESSAGE = TG_TABLE_NAME || ' is append-only'"
    _trigger("append_only", "BEFORE UPDATE OR DELETE OR TRUNCATE", APPEND_ONLY, refuse, each="STATEMENT")
    due = f"encode(sha256(convert_to({PREVIOUS_HASH} || NEW.body, 'UTF8')), 'hex')"
    chained = f"""IF NEW.hash IS DISTINCT FROM {due}
        THEN RAISE check_violation USING MESSAGE = '{UNCHAINED}'; END IF"""
    _trigger("chained", "BEFORE INSERT", ("entries",), chained)
    _trigger("timed", "BEFORE INSERT OR UPDATE", ("journals", "faults", "beats"), "NEW.at = now()")
    signed = ("requests", "acknowledgements", "viewings")
    _trigger("signed", "BEFORE INSERT", signed, "NEW.who = session_user; NEW.at = now()")
    _trigger("in_transaction", "BEFORE INSERT", ("viewings",), "NEW.xact = pg_current_xact_id()")


def _limit_rows() -> None:
    """Grants say what a login may do to a table. These say to which rows, and do not bind the owner."""
    me = "FROM members WHERE name = session_user"
    own, role = f"table_id = (SELECT table_id {me})", f"(SELECT role {me})"
    person = f"{role} IN ('supervisor', 'surveillance')"
    # Another transaction's viewing is committed, so it cannot be rolled back once the cards are seen.
    recorded = """EXISTS (SELECT FROM viewings v
        WHERE v.table_id = hidden_cards.table_id AND v.shoe = hidden_cards.shoe AND v.who = session_user
        AND v.at > statement_timestamp() - interval '1 minute'
        AND v.xact IS DISTINCT FROM pg_current_xact_id_if_assigned())"""
    watcher, supervisor = f"{role} = 'surveillance'", f"{role} = 'supervisor'"
    read_and_add = dict.fromkeys(FROM_TABLES, (f"{own} OR {person}", own)) | {
        "members": ("name = session_user", "false"),
        "hidden_cards": (f"{watcher} AND {recorded}", own),
        "requests": (f"{own} OR {person}", supervisor),
        "acknowledgements": (person, supervisor),
        "viewings": (person, watcher),
    }
    for table, (read, add) in read_and_add.items():
        op.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
        op.execute(f"CREATE POLICY reading ON {table} FOR SELECT USING ({read})")
        op.execute(f"CREATE POLICY adding ON {table} FOR INSERT WITH CHECK ({add})")
    op.execute(f"CREATE POLICY beating ON beats FOR UPDATE USING ({own})")

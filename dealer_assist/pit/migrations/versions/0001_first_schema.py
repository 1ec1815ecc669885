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
    LargeBinary,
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

FROM_PEOPLE = ("requests", "revocations", "acknowledgements", "viewings")
APPEND_ONLY = ("journals", "entries", "hidden_cards", "faults", *FROM_PEOPLE)
FROM_TABLES = ("journals", "entries", "faults", "beats", "rounds", "hands", "answers", "stills")

UNCHAINED = "the entry does not follow from the one before it"


def upgrade() -> None:
    _create_tables()
    if op.get_bind().dialect.name == "sqlite":
        _guard_sqlite()
    else:
        _guard_postgresql()
        _limit_rows()
        _compress_quickly()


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
    # Neither index starts with the primary key's columns. If one did, a planner with no statistics yet might
    # use it for a look-up by seq.
    op.create_index("entries_by_day", "entries", ["day", *JOURNAL, "kind"])
    op.create_index("entries_by_round", "entries", ["round", *JOURNAL, "kind"])
    card = {"shoe": number, "draw": number, "card": Text, "salt": Text}
    _create("hidden_cards", ["table_id", "shoe", "draw", "salt"], **JOURNAL, **card)
    _create("faults", ENTRY, _of_a_journal(), **ENTRY, text=Text, at=Moment)
    _create("beats", JOURNAL, _of_a_journal(), **JOURNAL, at=Moment, digest=Text, status=Text)
    small = CheckConstraint("length(jpeg) <= 2000000")
    _create("stills", ["table_id", "name"], small, **JOURNAL, name=Text, expires=Moment, jpeg=LargeBinary)

    dealt = {"round": number, "opened_at": Moment, "dealer": Text, "dealer_name": Text}
    _create("rounds", ENTRY, **ENTRY, **dealt, void=Boolean, corrected=Boolean, win=number)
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
    _create("revocations", ["name", "at"], name=Text, **SIGNED)
    _create("acknowledgements", ["key"], key=Text, **SIGNED)
    _create("viewings", [], table_id=Text, shoe=number, reason=Text, **SIGNED)
    op.create_index("viewings_by_shoe", "viewings", ["table_id", "shoe"])


def _previous_hash(new: str) -> str:
    """What the entry `new` must follow: the one before it in its journal, or where that branched off."""
    hash_of = f"SELECT e.hash FROM entries e WHERE e.table_id = {new}.table_id AND e.seq = {new}.seq - 1"
    return f"""coalesce(
        ({hash_of} AND e.journal = {new}.journal),
        (SELECT CASE WHEN j.parent IS NULL THEN '{"0" * 64}' ELSE ({hash_of} AND e.journal = j.parent) END
         FROM journals j
         WHERE j.table_id = {new}.table_id AND j.journal = {new}.journal AND j.parent_seq = {new}.seq - 1))"""


def _guard_sqlite() -> None:
    for table in APPEND_ONLY:
        for change in ("update", "delete"):
            refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            op.execute(f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} {refuse}")
    # SQLite has no SHA-256 of its own, so each of our connections lends it `chain`.
    op.execute(f"""CREATE TRIGGER entries_chained BEFORE INSERT ON entries
        WHEN NEW.hash IS NOT chain({_previous_hash("NEW")}, NEW.body)
        BEGIN SELECT RAISE(ABORT, '{UNCHAINED}'); END""")


def _trigger(name: str, when: str, tables: tuple[str, ...], body: str, each: str = "FOR EACH ROW") -> None:
    # With pg_temp last, nobody's temporary table can stand in for one of ours.
    op.execute(f"""CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET search_path = pit, pg_temp
        AS $$ BEGIN {body}; RETURN NEW; END $$""")
    for table in tables:
        op.execute(f"CREATE TRIGGER {name} {when} ON {table} {each} EXECUTE FUNCTION {name}()")


def _guard_postgresql() -> None:
    op.execute("ALTER TABLE viewings ADD xact xid8 NOT NULL")
    refuse = "RAISE insufficient_privilege USING MESSAGE = TG_TABLE_NAME || ' is append-only'"
    _trigger("append_only", "BEFORE UPDATE OR DELETE OR TRUNCATE", APPEND_ONLY, refuse, "FOR EACH STATEMENT")
    chained = f"""IF EXISTS (
        SELECT FROM (
            SELECT *, lag(seq) OVER w AS seq_before, lag(hash) OVER w AS hash_before
            FROM added WINDOW w AS (PARTITION BY table_id, journal ORDER BY seq)) n
        WHERE hash IS DISTINCT FROM encode(sha256(convert_to(
            CASE WHEN seq_before = seq - 1 THEN hash_before ELSE {_previous_hash("n")} END || body,
            'UTF8')), 'hex'))
        THEN RAISE check_violation USING MESSAGE = '{UNCHAINED}'; END IF"""
    _trigger("chained", "AFTER INSERT", ("entries",), chained, "REFERENCING NEW TABLE AS added")
    # A session keeps its plan, and one made while the table was empty would read it all for ever after.
    op.execute("ALTER FUNCTION chained SET enable_seqscan = off SET jit = off")
    _trigger("timed", "BEFORE INSERT OR UPDATE", ("journals", "faults", "beats"), "NEW.at = now()")
    _trigger("signed", "BEFORE INSERT", FROM_PEOPLE, "NEW.who = session_user; NEW.at = now()")
    _trigger("in_transaction", "BEFORE INSERT", ("viewings",), "NEW.xact = pg_current_xact_id()")
    op.execute("""CREATE FUNCTION forget_expired_stills() RETURNS void LANGUAGE sql SECURITY DEFINER
        SET search_path = pit, pg_temp AS $$ DELETE FROM stills WHERE expires <= now() $$""")


def _compress_quickly() -> None:
    """Where the server can. Its default method takes longer than all the rest of storing an entry."""
    has_lz4 = "SELECT 1 FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"
    if op.get_bind().exec_driver_sql(has_lz4).first():
        op.execute("ALTER TABLE entries ALTER body SET COMPRESSION lz4")
        op.execute("ALTER TABLE beats ALTER status SET COMPRESSION lz4")


def _limit_rows() -> None:
    """Grants say what a login may do to a table. These say to which rows, and do not bind the owner."""
    me = "FROM members WHERE name = session_user"
    own, role = f"table_id = (SELECT table_id {me})", f"(SELECT role {me})"
    person = f"{role} IN ('supervisor', 'surveillance')"
    # The viewing must come from another transaction, and so be committed already. Otherwise someone could
    # read the cards and then roll the record of it back.
    recorded = """EXISTS (SELECT FROM viewings v
        WHERE v.table_id = hidden_cards.table_id AND v.shoe = hidden_cards.shoe AND v.who = session_user
        AND v.at > statement_timestamp() - interval '1 minute'
        AND v.xact IS DISTINCT FROM pg_current_xact_id_if_assigned())"""
    watcher, supervisor = f"{role} = 'surveillance'", f"{role} = 'supervisor'"
    read_and_add = dict.fromkeys(FROM_TABLES, (f"{own} OR {person}", own)) | {
        "members": ("name = session_user", "false"),
        "hidden_cards": (f"{watcher} AND {recorded}", own),
        "requests": (f"{own} OR {person}", supervisor),
        "revocations": ("true", "false"),
        "acknowledgements": (person, supervisor),
        "viewings": (person, watcher),
    }
    for table, (read, add) in read_and_add.items():
        op.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
        op.execute(f"CREATE POLICY reading ON {table} FOR SELECT USING ({read})")
        op.execute(f"CREATE POLICY adding ON {table} FOR INSERT WITH CHECK ({add})")
    op.execute(f"CREATE POLICY beating ON beats FOR UPDATE USING ({own})")

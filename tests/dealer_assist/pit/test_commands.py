"""`pit ...`, `export rounds --pit` and the doctor's check."""

import sys

import pytest

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.schema import metadata
from dealer_assist.table.loop import ConfigWatch
from drivers.diagnostics.pit import check_pit
from tests.pit import Shipping, as_owner, login, postgres_pit
from tests.postgres import OWNER_PASSWORD
from tests.staged import APPROVED, write_config
from tests.ui.cli.in_process import dealer_assist
from ui.cli import main


def test_init_again_changes_nothing_and_the_schema_is_what_queries_expect(url, pit):
    assert "already up to date" in dealer_assist("pit", "init", "--pit", url).stdout
    with pit.database.transaction() as connection:
        for name, table in metadata.tables.items():
            made = connection.exec_driver_sql(f"SELECT * FROM {name}").keys()
            assert [column for column in made if column != "xact"] == table.columns.keys()


def test_a_later_versions_pit_is_left_alone(url, pit):
    as_owner(pit, "UPDATE alembic_version SET version_num = '9999'")
    for command in ("init", "verify"):
        with pytest.raises(Mistake, match="later version"):
            dealer_assist("pit", command, "--pit", url)


def test_only_init_makes_a_file_and_never_of_another_database(tmp_path, stage):
    file = tmp_path / "new folder?" / "pit.sqlite"
    url = f"sqlite:///{file}".replace("?", "%3F")
    with pytest.raises(Mistake, match="pit init"):
        dealer_assist("pit", "verify", "--pit", url)
    assert "is ready" in dealer_assist("pit", "--pit", url, "init").stdout
    assert file.stat().st_mode & 0o077 == 0
    with pytest.raises(Mistake, match="no logins"):
        dealer_assist("pit", "enrol", "cw01", "--table", "CW-01", "--pit", url)
    with pytest.raises(Mistake, match="something other than a pit"):
        dealer_assist("pit", "init", "--pit", f"sqlite:///{stage().config.data}/journal.sqlite")


def test_export_rounds_is_the_same_from_the_pit_and_the_table(url, stage, shipping):
    table = stage().start(seat1=25, seat4=(10, 5))
    table.draw("KS 3C 2D   7S 8C 9D   AS 2C 4D")
    table.do("void_round", round=2, **APPROVED)
    shipping(table).ship()
    exported = dealer_assist("export", "rounds", "--pit", url, "--table", "CW-01", "--format", "jsonl").stdout
    assert exported == dealer_assist("export", "rounds", "--config", table.config.path).stdout
    assert len(exported.splitlines()) == 3
    assert table.table.record.journal.head.hash in dealer_assist("pit", "verify", "--pit", url).stdout
    assert "again: 1" in dealer_assist("pit", "reindex", "--pit", url).stdout
    with pytest.raises(Mistake, match="go together"):
        dealer_assist("export", "rounds", "--pit", url)


def test_passwords_come_from_the_environment_or_a_file_and_reach_no_log(postgres, tmp_path, monkeypatch):
    database = postgres.new_name()
    monkeypatch.setenv("PGPASSWORD", OWNER_PASSWORD)
    monkeypatch.setenv("PIT_URL", f"{postgres.url(database, password=None)}")
    dealer_assist("pit", "init")
    with postgres.connect(database) as admin:
        admin.execute(f"ALTER DATABASE {database} SET log_statement = 'all'")
    with pytest.raises(Mistake, match="PIT_NEW_PASSWORD"):
        dealer_assist("pit", "enrol", "cw07", "--table", "CW-07")
    (tmp_path / "new").write_text("from-a-file \n")
    with pytest.raises(Mistake, match="no space at either end"):
        dealer_assist("pit", "enrol", "cw07", "--table", "CW-07", "--password-file", tmp_path / "new")
    (tmp_path / "new").write_text("\ufefffrom-a-file\r\n \r\n", encoding="utf-8")
    dealer_assist("pit", "enrol", "cw07", "--table", "CW-07", "--password-file", tmp_path / "new")
    monkeypatch.setenv("PIT_NEW_PASSWORD", "from-the-environment")
    dealer_assist("pit", "enrol", "ana", "--role", "supervisor")
    assert dealer_assist("pit", "logins").stdout.split() == ["ana", "supervisor", "cw07", "table", "CW-07"]
    dealer_assist("pit", "revoke", "cw07")
    assert "cw07" not in dealer_assist("pit", "logins").stdout

    monkeypatch.delenv("PGPASSWORD")
    (tmp_path / "pgpass").write_text("*:*:*:ana:from-the-environment\n")
    (tmp_path / "pgpass").chmod(0o600)
    with open_pit(f"{postgres.url(database, 'ana', None)}?passfile={tmp_path / 'pgpass'}") as pit:
        assert pit.me.role == "supervisor"
    assert ('ALTER ROLE "ana" PASSWORD' in postgres.log, "from-" in postgres.log) == (True, False)


def test_failures_name_their_cause_and_no_password(postgres):
    url = postgres_pit(postgres)
    for wrong, cause in (
        (url.replace(OWNER_PASSWORD, "wr0ng-s3cret"), "password authentication failed"),
        (f"{url}?sslmode=require", "does not support SSL"),
        (f"{url}?sslmod=require", "sslmod"),
        (f"{url}?connect_timeout=soon", "connect_timeout"),
        (f"{url}?port=x", "port"),
    ):
        with pytest.raises(Mistake, match=cause) as failure:
            dealer_assist("pit", "init", "--pit", wrong)
        assert "s3cret" not in str(failure.value)


def test_the_doctor(postgres, stage):
    def said(url):
        return " / ".join(
            f"{found.verdict} {found.text}" for found in check_pit(stage(pit={"url": url}).config)
        )

    url = postgres_pit(postgres)
    own = login(url, "cw01", table="CW-01")
    table = stage(pit={"url": own})
    with Shipping(table, own) as ships:
        ships.ship()
    sent = table.table.record.journal.head.seq
    table.do("call_floor")
    found, note = check_pit(table.config)
    assert (found.verdict, f"{sent} of the journal's {sent + 1}" in found.text) == ("ok", True)
    assert "password file" in note.text
    assert "signs in as the owner" in said(url)
    assert said(login(url, "cw02", table="CW-02")).startswith("FAIL cw02 is enrolled")
    assert said("pit-db").startswith("FAIL A pit URL")
    assert (list(check_pit(stage().config)), "Tr0ub" in repr(table.config)) == ([], False)


def test_a_change_of_pit_needs_a_restart(stage):
    table = stage()
    watch = ConfigWatch(table.config)
    write_config(table.folder, pit={"url": "postgresql://cw01:s3cret@pit-db/casino"})
    assert watch.changed().mistake == "A change to [pit] in table.toml needs a restart."


def test_a_change_of_chip_cameras_needs_a_restart(stage):
    table = stage()
    watch = ConfigWatch(table.config)
    write_config(table.folder, chip_cameras=[{"source": 1}])
    assert watch.changed().mistake == "A change to [[chip_cameras]] in table.toml needs a restart."


@pytest.fixture
def typed(monkeypatch, capsys):
    """Runs a command line from the program's entry point, and gives its status and all that it printed."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["dealer-assist", *arguments])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, "".join(capsys.readouterr())

    return run


def test_help_shows_no_password_and_the_option_outranks_the_environment(typed, tmp_path, monkeypatch):
    monkeypatch.setenv("PIT_URL", "postgresql://owner:S3CRET@pit-db/casino")
    assert "S3CRET" not in typed("pit", "init", "--help")[1]
    assert typed("pit", "--pit", f"sqlite:///{tmp_path}/pit.sqlite", "init")[0] == 0
    assert (tmp_path / "pit.sqlite").exists()


@pytest.mark.parametrize(
    "line",
    ["pit {}", "pit init --pit sqlite:///none {}", "verify --config={}", "export rounds --table --pit {}"],
)
@pytest.mark.parametrize("url", ["postgresql://o:S3:CR@ET@db/c", "postgres://o@db/c?password=S3CRET"])
def test_a_url_in_the_wrong_place_is_quoted_without_its_password(typed, line, url):
    status, said = typed(*line.format(url).split())
    assert (status != 0, "***" in said, "S3" in said, "ET@" in said) == (True, True, False, False)


def test_a_url_in_the_right_place_keeps_its_password(typed, postgres, monkeypatch):
    monkeypatch.setenv("PIT_URL", "")
    url = postgres.url(postgres.new_name())
    assert typed("pit", "init", "--pit", url)[0] == typed("pit", f"--pit={url}", "logins")[0] == 0
    assert "No table has reached" in typed("export", "rounds", "--pit", url, "--table", "CW-01")[1]

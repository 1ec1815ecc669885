"""Off the loopback, a pit's server proves who it is. `pit.example` is a real PostgreSQL on this machine."""

import os
import select
import socket

import pytest
import trustme
from sqlalchemy import create_engine

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.tls import tls_settings
from drivers.diagnostics.pit import check_pit
from tests.dealer_assist.pit.test_on_the_floor import deal, is_copied, log_of, seated
from tests.pit import as_owner, postgres_pit
from tests.postgres import OWNER_PASSWORD, running_postgres
from tests.process import Headless
from tests.ui.cli.in_process import dealer_assist
from tests.waiting import until
from ui.pit.parts.widgets import Text
from ui.pit.window import PitWindow

AUTHORITY = trustme.CA()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A home with no roots, on a system that trusts some other authority."""
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    AUTHORITY.cert_pem.write_to_path(tmp_path / "ca.pem")
    trustme.CA().cert_pem.write_to_path(tmp_path / "system.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".pg_service.conf").write_text(
        "[far]\nhost=pit.example\nsslmode=disable\n[near]\nhost=localhost\n[routed]\nhostaddr=192.0.2.1\n"
    )
    return tmp_path


def settings_for(url):
    engine = create_engine(PitAddress.parse(f"postgresql://{url}").url)
    return tls_settings(engine.dialect.create_connect_args(engine.url)[1])


@pytest.mark.parametrize(
    ("url", "environment"),
    [
        ("pit.example/c", {}), ("192.0.2.1/c", {}), ("[2001:db8::1]/c", {}), ("[::ffff:192.0.2.1]/c", {}),
        ("localhost.example.com/c", {}), ("127.0.0.1.example.com/c", {}), ("/c?host=pit.example", {}),
        ("localhost/c?host=pit.example", {}), ("localhost/c?hostaddr=192.0.2.1", {}),
        ("/c?hostaddr=192.0.2.1", {}), ("pit.example/c?hostaddr=127.0.0.1", {}),
        ("/c?host=localhost,pit.example", {}), ("/c?host=localhost:1&host=pit.example:2", {}),
        ("/c?host=/run/postgresql,pit.example", {}), ("pit.example/c?sslmode=", {}),
        ("pit.example/c?sslrootcert=ca.pem", {}), ("/c?service=far", {}), ("localhost/c?service=routed", {}),
        ("/c", {"PGHOST": "pit.example"}), ("localhost/c", {"PGHOSTADDR": "192.0.2.1"}),
        ("/c", {"PGSERVICE": "far"}), ("/c?service=near", {"PGHOST": "pit.example"}),
        ("pit.example/c", {"PGSSLMODE": "disable"}),
    ],
)  # fmt: skip
def test_off_the_loopback_the_certificate_is_verified(url, environment, monkeypatch):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert settings_for(url)["sslmode"] == "verify-full"


@pytest.mark.parametrize(
    "url",
    [
        "localhost/c", "LocalHost/c", "127.0.0.1/c", "127.8.9.1/c", "[::1]/c", "[::ffff:127.0.0.1]/c", "/c",
        "/c?host=/run/postgresql", "/c?host=localhost,::1", "/c?hostaddr=127.0.0.1", "/c?service=near",
        "pit.example/c?sslmode=disable", "pit.example/c?sslmode=require", "pit.example/c?sslmode=verify-ca",
    ],
)  # fmt: skip
def test_a_local_server_or_a_url_that_says_otherwise_is_left_to_libpq(url):
    assert settings_for(url) == {}


def test_the_roots_in_the_home_folder_are_named_since_libpq_looks_elsewhere_on_windows(home):
    (roots := home / ".postgresql/root.crt").parent.mkdir()
    roots.touch()
    assert settings_for("pit.example/c")["sslrootcert"] == str(roots)


def test_reading_the_settings_connects_to_nothing(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as server:
        monkeypatch.setenv("PGPORT", str(server.getsockname()[1]))
        assert (settings_for("127.0.0.1/c"), select.select([server], [], [], 0)[0]) == ({}, [])


def named(url, host="pit.example"):
    return f"{url.replace('127.0.0.1', host)}?hostaddr=127.0.0.1"


@pytest.fixture(scope="module")
def local_url():
    with running_postgres(certificate=AUTHORITY.issue_cert("pit.example"), fsync="off") as server:
        yield postgres_pit(server)


def is_encrypted(url):
    with open_pit(url) as pit:
        return as_owner(pit, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()") == [(True,)]


@pytest.mark.parametrize("trusted_by", ["url", "environment", "home", "system", "system, by name"])
def test_the_authority_can_be_trusted_in_each_usual_way(local_url, home, monkeypatch, trusted_by):
    url = named(local_url)
    if trusted_by == "url":
        url += "&sslrootcert=ca.pem"
    elif trusted_by == "environment":
        monkeypatch.setenv("PGSSLROOTCERT", "ca.pem")
    elif trusted_by == "home":
        (home / ".postgresql").mkdir()
        AUTHORITY.cert_pem.write_to_path(home / ".postgresql/root.crt")
    else:
        AUTHORITY.cert_pem.write_to_path(home / "system.pem")
        url += "&sslrootcert=system" * (trusted_by != "system")
    assert is_encrypted(url)


def test_each_failure_says_what_to_add_and_adding_it_works(local_url, postgres):
    url, trusted, plain = named(local_url), "&sslrootcert=ca.pem", named(postgres_pit(postgres))
    for wrong, advice in (
        (url, "not trusted here: add sslrootcert=FILE"),
        (f"{url}&sslrootcert=missing.pem", "missing.pem.* add sslrootcert=FILE"),
        (f"{url}&sslrootcert=.pg_service.conf", "cannot be checked: add sslrootcert=FILE"),
        (named(local_url, "other.example") + trusted, '"pit.example" does not match .* add hostaddr='),
        (f"{named(local_url, '')}&sslmode=verify-full{trusted}", "Add host=NAME"),
        (plain, "add sslmode=disable"),
    ):
        for command in ("init", "logins", "verify"):
            with pytest.raises(Mistake, match=advice) as failure:
                dealer_assist("pit", command, "--pit", wrong)
            assert "s3cret" not in str(failure.value)
    assert is_encrypted(url + trusted)
    assert is_encrypted(f"{url}&sslmode=require")
    assert not is_encrypted(f"{plain}&sslmode=disable")


def test_the_doctor_says_so(local_url, stage):
    [found] = check_pit(stage(pit={"url": named(local_url)}).config)
    assert (found.verdict, "add sslrootcert=FILE" in found.text) == ("FAIL", True)


def test_the_pit_screen_says_so_at_sign_in(local_url, qtbot):
    qtbot.addWidget(window := PitWindow(named(local_url)))
    window.show()
    window.sign_in_screen.enter()

    def the_whole_advice_shows():
        said = (text for text in window.findChildren(Text) if "add sslrootcert=FILE" in text.text())
        return any(text.height() >= text.heightForWidth(text.width()) for text in said)

    qtbot.waitUntil(the_whole_advice_shows, timeout=30_000)
    assert window.main_screen is None


def test_the_table_deals_on_and_ships_once_the_server_is_trusted(local_url, home):
    (home / "table").mkdir()
    with Headless(home / "table", pit={"url": named(local_url)}) as table:
        deal(seated(table))
        until(lambda: "add sslrootcert=FILE" in log_of(table))
        deal(table)
        assert not is_copied(table, local_url)
        (home / ".postgresql").mkdir()
        AUTHORITY.cert_pem.write_to_path(home / "root.crt")
        (home / "root.crt").rename(home / ".postgresql/root.crt")
        until(lambda: is_copied(table, local_url))
    assert OWNER_PASSWORD not in log_of(table)

"""A real PostgreSQL on loopback: one for each pytest process that asks, and a database for each test."""

import ctypes
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg
import pytest

OWNER_PASSWORD = "owner's-s3cret"
_AS_ITS_USER = ["runuser", "-u", "postgres", "--"] if os.geteuid() == 0 else []


def _program(name):
    """From beside the initdb on the PATH, or else from Debian's newest, which it keeps off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    assert initdb, "These tests need PostgreSQL's server programs. `make test` installs them."
    return str(Path(initdb).resolve().with_name(name))


class Postgres:
    """Every login needs its password, as on a real floor. The owner is no superuser."""

    def __init__(self, folder, certificate=None, **settings):
        self.folder, self._data, self._numbers = folder, folder / "data", count(1)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": ""}
        self._settings |= settings
        (folder / "password").write_text(OWNER_PASSWORD)
        if _AS_ITS_USER:
            shutil.chown(folder, "postgres")
        options = ["--username=postgres", "--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8"]
        initdb = [*_AS_ITS_USER, _program("initdb"), *options, "--locale=C", "--no-sync", self._data]
        subprocess.run(initdb, cwd=folder, check=True, capture_output=True)
        if certificate:
            self._offer_tls(certificate)
        self.start()
        with self.connect("postgres") as admin:
            create = psycopg.sql.SQL("CREATE ROLE owner LOGIN CREATEDB CREATEROLE PASSWORD {}")
            admin.execute(create.format(OWNER_PASSWORD))

    def _offer_tls(self, certificate):
        pem = self._data / "server.pem"
        certificate.private_key_and_cert_chain_pem.write_to_path(pem)
        pem.chmod(0o600)
        if _AS_ITS_USER:
            shutil.chown(pem, "postgres")
        self._settings |= {"ssl": "on", "ssl_cert_file": pem, "ssl_key_file": pem}

    def start(self):
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        with (self.folder / "log").open("a") as log:
            command = [*_AS_ITS_USER, _program("postgres"), "-D", self._data, *settings]
            self._process = subprocess.Popen(
                command, cwd=self.folder, stderr=log, preexec_fn=_end_with_the_tests
            )
        while not self._answers():
            assert self._process.poll() is None, self.log
            time.sleep(0.05)

    def kill(self):
        """With no checkpoint and no goodbye, so the next start is a recovery from a crash."""
        if self._process.poll() is None:
            os.kill(int((self._data / "postmaster.pid").read_text().split()[0]), signal.SIGQUIT)
            self._process.wait()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def new_name(self):
        """For a database. Only the last two are kept, since a whole run's would take long to delete."""
        number = next(self._numbers)
        with self.connect("postgres") as admin:
            admin.execute(f"DROP DATABASE IF EXISTS pit_{max(0, number - 2)} WITH (FORCE)")
        return f"pit_{number}"

    def url(self, database, user="owner", password=OWNER_PASSWORD, port=None):
        login = f"{user}:{password}" if password else user
        return f"postgresql://{login}@127.0.0.1:{port or self.port}/{database}"

    def connect(self, database, user="postgres", password=OWNER_PASSWORD):
        return psycopg.connect(
            host="127.0.0.1", port=self.port, dbname=database, user=user, password=password, autocommit=True,
            options="-c search_path=pit",
        )  # fmt: skip

    def _answers(self):
        with suppress(psycopg.OperationalError), self.connect("postgres"):
            return True
        return False


def _end_with_the_tests():
    if sys.platform == "linux":
        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGTERM)


@contextmanager
def running_postgres(**settings):
    # Not pytest's own temporary folder, which the server's user cannot enter.
    with tempfile.TemporaryDirectory(prefix="pit-") as folder:
        server = Postgres(Path(folder), **settings)
        try:
            yield server
        finally:
            server.kill()


@pytest.fixture(scope="session")
def postgres():
    with running_postgres(fsync="off") as server:
        yield server

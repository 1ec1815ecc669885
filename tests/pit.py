"""Staged tables that ship to a real pit database."""

from contextlib import ExitStack, closing
from dataclasses import replace

from pydantic import SecretStr

from dealer_assist.journal.database import reading
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.enrolment import enrol
from dealer_assist.pit.members import PitMember
from dealer_assist.pit.pins import set_pin
from dealer_assist.pit.roster import Person
from dealer_assist.pit.setup import init_pit
from dealer_assist.pit.shipping.shipper import Shipper
from dealer_assist.pit.shipping.table_side import Reporter
from dealer_assist.pit.staffing import Staffing, change_roster
from tests.new_files import new_sqlite_pit

PASSWORD = "Tr0ub4dor&3"


def new_pit(url):
    init_pit(PitAddress.parse(url))
    return url


def sqlite_pit(folder):
    new_sqlite_pit(file := folder / "pit.sqlite")
    return f"sqlite:///{file}"


def postgres_pit(server):
    """A copy of the server's first, since running the migrations would take longer than most tests."""
    name = server.new_name()
    with server.connect("postgres", "owner") as owner:
        if not owner.execute("SELECT 1 FROM pg_database WHERE datname = 'first_pit'").fetchone():
            new_pit(server.url("first_pit"))
        owner.execute(f"CREATE DATABASE {name} TEMPLATE first_pit")
    return server.url(name)


def login(owners_url, name, role="table", table=None):
    """Enrols it, and returns its URL."""
    owner = PitAddress.parse(owners_url)
    with closing(PitDatabase(owner, 30)) as database:
        enrol(database, PitMember(name, role, table), PASSWORD)
    return owner.signed_in(name, PASSWORD).url.render_as_string(hide_password=False)


class Shipping(ExitStack):
    """A staged table's shipper, which works only when it is told to."""

    def __init__(self, staged, url, patience=30):
        super().__init__()
        self.staged, self._reporter = staged, Reporter(staged.table)
        self.database = self.enter_context(closing(PitDatabase(PitAddress.parse(url), patience)))
        self.shipper = Shipper(self.database, self.enter_context(reading(staged.config.data)))
        self.callback(self.shipper.close)

    def once(self, **status):
        return self.shipper.ship(replace(self._reporter.status(self.staged.now), **status), self.staged.now)

    def ship(self, **status):
        """Until the pit has everything, and the table has answered all that the pit asked."""
        while (shipped := self.once(**status)).more or shipped.for_the_table:
            for each in shipped.for_the_table:
                self.staged.signal(each)


def own_rows(staged):
    return list(staged.table.record.journal.rows())


def as_owner(pit, statement):
    with pit.database.transaction() as connection:
        done = connection.exec_driver_sql(statement)
        return done.all() if done.returns_rows else None


def as_shipped(view):
    return replace(view, staff=())


def put_on_roster(pit, *people):
    """Each is a badge, a name and a role."""
    change_roster(pit, Staffing.read(pit).listing(Person(*each) for each in people))


def switch(pit, badge, enabled):
    change_roster(pit, Staffing.read(pit).switching(badge, enabled=enabled))


def give_pin(pit, badge, pin):
    set_pin(pit, badge, SecretStr(pin))

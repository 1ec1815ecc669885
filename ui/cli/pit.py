"""`dealer-assist pit`: the pit screen, and the commands that look after its database."""

import os
import sys
from contextlib import AbstractContextManager, closing
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dealer_assist.mistakes import Mistake
from ui.cli.options import OptionalPit, PitOption, take_pit_url
from ui.cli.staff import staff

if TYPE_CHECKING:
    from dealer_assist.pit.database import PitDatabase

NEW_PASSWORD = "PIT_NEW_PASSWORD"

commands = typer.Typer()
pit = typer.Typer()
commands.add_typer(pit, name="pit")
pit.add_typer(staff, name="staff")

Login = Annotated[str, typer.Argument(help="The login's name in PostgreSQL.")]


class PersonRole(StrEnum):
    supervisor = "supervisor"
    surveillance = "surveillance"
    auditor = "auditor"


@pit.callback(invoke_without_command=True)
def screen(context: typer.Context, url: OptionalPit = None) -> None:
    """Open the pit screen, or look after the pit database."""
    if context.invoked_subcommand:
        take_pit_url(url)
        return
    if url is None:
        raise Mistake("Name the pit database with --pit URL, or in PIT_URL.")
    from ui.widgets.display import missing_display

    if reason := missing_display():
        raise Mistake(f"The pit screen cannot open: {reason}.")

    from ui.pit import run_pit

    raise typer.Exit(run_pit(url))


@pit.command()
def init(url: PitOption) -> None:
    """Create the pit database, or upgrade it to this version."""
    from dealer_assist.pit.address import PitAddress
    from dealer_assist.pit.setup import init_pit

    address = PitAddress.parse(url)
    print(f"The pit at {address} is {'ready' if init_pit(address) else 'already up to date'}.")


@pit.command()
def enrol(
    name: Login,
    url: PitOption,
    table: Annotated[str | None, typer.Option(metavar="ID", help="The login is this table's.")] = None,
    role: Annotated[PersonRole | None, typer.Option(help="The login is a person's.")] = None,
    password_file: Annotated[
        Path | None,
        typer.Option(help=f"Holds its password. Otherwise that is in {NEW_PASSWORD}, or asked for."),
    ] = None,
    no_password: Annotated[
        bool, typer.Option("--no-password", help="Set none: it has one already, or signs in by certificate.")
    ] = False,
) -> None:
    """Give a table or a person a login, or change its role or password."""
    from dealer_assist.pit import enrolment
    from dealer_assist.pit.members import PitMember

    if (table is None) == (role is None):
        raise Mistake("Give either --table ID for a table, or --role for a person.")
    if no_password and password_file:
        raise Mistake("--no-password does not go with --password-file.")
    with _owned(url) as database:
        member = PitMember(name, "table", table) if role is None else PitMember(name, role.value)
        enrolment.check_enrolment(database, member)
        made = enrolment.enrol(database, member, None if no_password else _new_password(name, password_file))
    print(f"{name} is enrolled as {made.job}{', as the roster has that badge' * (made.role != member.role)}.")


@pit.command()
def revoke(name: Login, url: PitOption) -> None:
    """Take away every right that a login has in the pit."""
    from dealer_assist.pit import enrolment

    with _owned(url) as database:
        enrolment.revoke(database, name)
    print(f"{name} has no rights in the pit now.")


@pit.command()
def logins(url: PitOption) -> None:
    """List who is enrolled."""
    from dealer_assist.pit import enrolment

    with _owned(url) as database:
        lines = [f"{member.name:<24} {member.job}" for member in enrolment.enrolled(database)]
    print("\n".join(lines) or "Nobody is enrolled.")


@pit.command()
def verify(url: PitOption) -> None:
    """Check the chain of every journal in the pit."""
    from dealer_assist.journal.entries import Broken
    from dealer_assist.pit.maintenance import verify_copies
    from dealer_assist.pit.pit import open_pit

    verdicts = []
    with open_pit(url, patience=None) as opened:
        for copy, end in verify_copies(opened):
            verdicts.append(broken := isinstance(end, Broken))
            said = end if isinstance(end, Broken) else f"whole, {end.seq:,} entries, head {end.hash}"
            print(f"{copy.table} {copy.journal}: {said}", file=sys.stderr if broken else sys.stdout)
    if any(verdicts):
        raise Mistake(f"Broken journals in the pit: {sum(verdicts)} of {len(verdicts)}.")
    print(f"Journals in the pit: {len(verdicts)}, and none is broken.")


@pit.command()
def reindex(url: PitOption) -> None:
    """Rebuild the round search and the answers to requests from the entries, and forget the kept days."""
    from dealer_assist.pit import maintenance
    from dealer_assist.pit.pit import open_pit

    with open_pit(url, patience=None) as opened:
        print(f"Journals indexed again: {maintenance.reindex(opened)}.")


def _owned(url: str) -> "AbstractContextManager[PitDatabase]":
    from dealer_assist.pit.address import PitAddress
    from dealer_assist.pit.database import PitDatabase

    return closing(PitDatabase(PitAddress.parse(url), patience=60))


def _new_password(name: str, file: Path | None) -> str:
    if file:
        try:
            password = "\n".join(filter(str.strip, file.read_text(encoding="utf-8-sig").splitlines()))
        except OSError as error:
            raise Mistake(f"Cannot read {file}: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise Mistake(f"{file} is not UTF-8 text.") from None
    elif NEW_PASSWORD in os.environ:
        password = os.environ[NEW_PASSWORD]
    elif sys.stdin.isatty():
        password = typer.prompt(f"Password for {name}", hide_input=True, confirmation_prompt=True)
    else:
        raise Mistake(f"Give its password in {NEW_PASSWORD} or with --password-file, or say --no-password.")
    if not (password.isprintable() and password == password.strip() and 0 < len(password) <= 200):
        raise Mistake("A password is one line of 1 to 200 characters, with no space at either end.")
    return password

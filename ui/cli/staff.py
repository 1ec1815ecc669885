"""`dealer-assist pit staff`: the roster, which every table takes its staff from."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from dealer_assist.mistakes import Mistake
from ui.cli.options import PitOption, take_pit_url

NEW_PIN = "PIT_NEW_PIN"
_WHEN = "Each table follows within seconds, or as soon as it is back."

staff = typer.Typer(
    help="The roster: who may work at every table.", no_args_is_help=True, callback=take_pit_url
)

BadgeArgument = Annotated[str, typer.Argument(metavar="BADGE")]


@staff.command("import")
def import_list(
    file: Annotated[Path, typer.Argument(help="A CSV with the headings badge, name and role.")],
    url: PitOption,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it would change.")] = False,
) -> None:
    """Add people, or change their names and roles. Whoever is not in the file stays as they are."""
    from dealer_assist.pit.pit import open_pit
    from dealer_assist.pit.staff_list import read_staff_list
    from dealer_assist.pit.staffing import Staffing, change_roster
    from ui.wording import counted

    with open_pit(url) as pit:
        staffing = Staffing.read(pit)
        plan = staffing.listing(read_staff_list(file, {*staffing.listed, *staffing.own}))
        for line in plan.lines:
            print(line)
        if dry_run or not plan.changes:
            print("Nothing was changed." if plan.changes else "The roster already has all of that.")
            return
        change_roster(pit, plan)
    print(f"{counted(len(plan.changes), 'change')} made. {_WHEN}")


@staff.command()
def pin(badge: BadgeArgument, url: PitOption) -> None:
    """Set a badge's PIN for every table. It is asked for, or in PIT_NEW_PIN."""
    from dealer_assist.pit.pins import check_may_set_pin, read_pin, set_pin
    from dealer_assist.pit.pit import open_pit

    with open_pit(url) as pit:
        member = check_may_set_pin(pit, badge)
        if NEW_PIN in os.environ:
            typed = os.environ[NEW_PIN]
        elif sys.stdin.isatty():
            typed = typer.prompt(f"New PIN for {member.name}", hide_input=True, confirmation_prompt=True)
        else:
            raise Mistake(f"Give the PIN in {NEW_PIN}, or run this at a terminal.")
        set_pin(pit, badge, read_pin(typed))
    print(f"{member.name}'s PIN is set for every table.")


@staff.command("list")
def list_staff(url: PitOption) -> None:
    """The roster, then any staff that only some tables have, and any table that is not up to date."""
    from dealer_assist.pit.pit import open_pit
    from dealer_assist.pit.staffing import Staffing
    from ui.pit.staff_rows import STAFF_COLUMNS, is_up_to_date, staff_rows

    with open_pit(url) as pit:
        staffing, statuses = Staffing.read(pit), pit.statuses()
    rows = [STAFF_COLUMNS, *staff_rows(staffing, statuses)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if rows[1:] else ():
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    live = {table: status for table, status in statuses.items() if not status.view.practice}
    if not staffing.listed:
        print("The roster is empty, so each table keeps its own staff.")
    elif waiting := sorted(table for table, status in live.items() if not is_up_to_date(status, staffing)):
        print(f"Yet to take the last change: {', '.join(waiting)}.")


@staff.command()
def disable(badge: BadgeArgument, url: PitOption) -> None:
    """Shut a badge out of every table, and any login named for it out of the pit."""
    _switch(url, badge, enabled=False)


@staff.command()
def enable(badge: BadgeArgument, url: PitOption) -> None:
    """Let a badge work at every table again."""
    _switch(url, badge, enabled=True)


def _switch(url: str, badge: str, *, enabled: bool) -> None:
    from dealer_assist.pit.pit import open_pit
    from dealer_assist.pit.staffing import Staffing, change_roster

    with open_pit(url) as pit:
        plan = Staffing.read(pit).switching(badge, enabled=enabled)
        print(*plan.lines, sep="\n")
        change_roster(pit, plan)
    print(_WHEN)

"""`dealer-assist doctor`."""

import typer

from dealer_assist.mistakes import Mistake
from ui.cli.options import DEFAULT_CONFIG, ConfigOption

commands = typer.Typer()


@commands.command()
def doctor(config: ConfigOption = DEFAULT_CONFIG) -> None:
    """Check the configuration, devices, disk, clock, journal and fonts, and say how to fix what fails."""
    from drivers.diagnostics.doctor import examine

    failed = []
    for finding in examine(config):
        print(finding, flush=True)
        if finding.verdict == "FAIL":
            failed.append(finding.subject)
    if failed:
        raise Mistake(f"These checks failed: {', '.join(dict.fromkeys(failed))}.")

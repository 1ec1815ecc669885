"""Runs `dealer-assist` without starting a process. A user's mistake is raised as Mistake."""

from typer.testing import CliRunner

from ui.cli import build


def dealer_assist(*arguments):
    result = CliRunner().invoke(build(), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def squeezed(text):
    return " ".join(text.split())

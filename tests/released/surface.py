"""Every public name in today's code, one to a line, with the name last."""

import ast
import re
from dataclasses import fields, is_dataclass
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

from typer.main import get_command

from dealer_assist.config import Config
from dealer_assist.game.presets import PRESETS
from dealer_assist.table.api.commands import COMMANDS, Acknowledge
from dealer_assist.table.api.view import CheckResult, Preview, RoundView, Settled, View
from dealer_assist.table.model.batches import HoldCode
from dealer_assist.table.model.event import KINDS
from dealer_assist.table.model.readiness import _FINDINGS
from tests.released.stored import HERE
from ui.cli import build

ROOT = HERE.parent.parent
PACKAGES = ("dealer_assist", "drivers", "hardware_sim", "ui")
_LINES = {"view": View, "settled": Settled, "preview": Preview, "recall": RoundView, "checked": CheckResult}


def surface():
    return {
        *_command_line(get_command(build()), "command"),
        *_settings(),
        *(f"preset {name}" for name in PRESETS),
        *_json_commands(),
        *(name for kind, shape in _LINES.items() for name in _within(f"line {kind}", shape)),
        *(f"alert {code}" for code in _alert_codes()),
        *(f"entry {kind}" for kind in KINDS),
        *(f"python {package} {name}" for package, names in exports().items() for name in names or ()),
    }


def exports():
    """Each package's `__all__`, or None. It is read, not imported, since some need PyTorch."""
    found = {}
    for path in (path for top in PACKAGES for path in (ROOT / top).rglob("__init__.py")):
        listed = re.search(r"^__all__.*? = (\[.*?\])", path.read_text(encoding="utf-8"), re.M | re.S)
        found[".".join(path.parent.relative_to(ROOT).parts)] = ast.literal_eval(listed[1]) if listed else None
    return found


def _command_line(command, path):
    for given in command.params:
        if given.param_type_name == "option":
            flags = (*given.opts, *given.secondary_opts, *filter(None, [given.envvar]))
            yield from (f"{path} {flag}" for flag in flags)
        choices = getattr(given.type_descriptor.annotation, "__members__", {})
        yield from (f"{path} {given.opts[0]} = {choice}" for choice in choices.values())
    for name, subcommand in getattr(command, "commands", {}).items():
        yield f"{path} {name}"
        yield from _command_line(subcommand, f"{path} {name}")


def _settings():
    for section, shape in get_type_hints(Config).items():
        if section != "path":
            yield from _within(f"setting {section}", shape)


def _json_commands():
    for verb, command in COMMANDS.items():
        yield from _within(f"do {verb}", command)


def _within(path, shape):
    """That name, and all the fields and fixed words that can be found under it."""
    yield path
    if get_origin(shape) is Literal:
        yield from (f"{path} = {word}" for word in get_args(shape))
    elif get_origin(shape) is Annotated:
        yield from _within(path, get_args(shape)[0])
    elif hasattr(shape, "model_fields"):
        for name, field in shape.model_fields.items():
            yield from _within(f"{path} {name}", field.annotation)
    # A dataclass with a schema of its own, such as Money, is written as one value.
    elif is_dataclass(shape) and not hasattr(shape, "__get_pydantic_core_schema__"):
        hints = get_type_hints(shape)
        for field in fields(shape):
            yield from _within(f"{path} {field.name}", hints[field.name])
    else:
        for part in get_args(shape):
            yield from _within(path, part)


def _alert_codes():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "dealer_assist/table").rglob("*.py"))
    spelled_out = (code for source in sources for code in re.findall(r'\bAlert\(\s*"(\w+)"', source))
    return {
        *spelled_out,
        *_FINDINGS,
        *get_args(HoldCode),
        *get_args(Acknowledge.model_fields["code"].annotation),
    }

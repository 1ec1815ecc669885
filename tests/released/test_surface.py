"""Whatever a release made public stays, and is in the reference. More may be added."""

import re
import subprocess
import sys
from doctest import DocTestParser, DocTestRunner
from functools import cache

import pytest

import dealer_assist
from dealer_assist.table.api.commands import COMMANDS
from tests.released.stored import RELEASES, expected
from tests.released.surface import ROOT, exports, surface
from tests.ui.cli.in_process import dealer_assist as command_line

today = cache(surface)
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def released(release):
    return set((release / "surface.txt").read_text(encoding="utf-8").splitlines())


def field_names(value):
    """Chips are counted under their denominations, which are no names."""
    if isinstance(value, dict):
        yield from (key for key in value if not key[0].isdigit())
        value = list(value.values())
    if isinstance(value, list):
        yield from (name for each in value for name in field_names(each))


@each_release
def test_no_public_name_has_gone(release):
    assert sorted(released(release) - today()) == []


@each_release
def test_no_released_command_needs_a_field_that_it_did_not_have(release):
    then = released(release)
    needed = (
        f"do {verb} {name}"
        for verb, command in COMMANDS.items()
        for name, field in command.model_fields.items()
        if field.is_required() and f"do {verb}" in then
    )
    assert sorted(set(needed) - then) == []


def test_the_reference_names_everything_that_is_public():
    reference = (ROOT / "docs/interface.md").read_text(encoding="utf-8")
    named = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", reference))))
    outputs = [said for release in RELEASES for said in expected(release, "outputs").values()]
    public = {*(name.split()[-1] for name in today()), *field_names(outputs)}
    assert sorted(public - named) == []


def test_one_package_exports_anything_and_every_other_says_that_it_does_not():
    assert {package for package, names in exports().items() if names != []} == {"dealer_assist"}


def test_the_exported_names_work_as_the_reference_shows():
    reference = (ROOT / "docs/interface.md").read_text(encoding="utf-8")
    session = DocTestParser().get_doctest(reference.replace("```", ""), {}, "interface.md", None, 0)
    failed, tried = DocTestRunner().run(session)
    assert (tried > 0, failed) == (True, 0)
    assert all(hasattr(dealer_assist, name) for name in dealer_assist.__all__)
    assert not hasattr(dealer_assist, "lay_out")


def test_the_command_and_the_package_give_one_version():
    assert command_line("--version").stdout == f"dealer-assist {dealer_assist.__version__}\n"


def test_importing_a_package_loads_no_library():
    """But for the command line's own package, which is the program."""
    packages = ", ".join(sorted(exports().keys() - {"ui.cli"}))
    listing = f"import sys; before = {{*sys.modules}}; import {packages}; print(*{{*sys.modules}} - before)"
    loaded = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    assert {name for name in loaded if name.split(".")[0] not in sys.stdlib_module_names} <= exports().keys()

"""Fuzzes the parsers with atheris, each until it has had enough inputs or its time is up."""

import argparse
import multiprocessing
import os
import re
import sys
import tempfile
import time
import traceback
from ctypes import c_long
from hashlib import sha256
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["dealer_assist", "drivers", "ui"]):
    from dealer_assist.mistakes import unknown
    from tests.fuzz.targets import TARGETS

KEPT = Path(__file__).parents[2] / ".tools" / "fuzzed"
_LIBRARIES = sys.prefix, sys.base_prefix, "<"
_VALUE = re.compile(rb'"[^"\n]*"|-?\d[\d.]*|\b(?:true|false|null|text)\b')
_LIST_OR_OBJECT = re.compile(rb"\[[^][]*\]|\{[^{}]*\}")
_AWKWARD = [
    *rb"0 -1 0.001 1e999 NaN nan inf Infinity 1000000 999999999999999 9223372036854775808".split(),
    *rb'true null [] {} [[1]] {"a":{}} blob number 06:00:00 2030-01-01'.split(),
    *rb'"" "-0" "1e999999999" "NaN" "\u0000" "\ud800" "\n" "~x" "~/" "." "a://["'.split(),
    *rb'"0001-01-01" "9999-12-31" "0001-01-01T00:00:00+23:59" "9999-12-31T23:59:59-23:59"'.split(),
    *rb'"2030-03-01T17:00:00" "xx" "../x" 1e300'.split(),
    b"9" * 4_400,
    b"[" * 300 + b"]" * 300,
    b"[" * 1_500 + b"]" * 1_500,
    b'"%b"' % (b"x" * 3_000),
]


def with_awkward_value(data, most, seed):
    """Changed bytes seldom leave JSON or TOML readable, so half of the changes swap a whole value."""
    if seed % 2 and (values := [*_VALUE.finditer(data), *_LIST_OR_OBJECT.finditer(data)]):
        chance = Random(seed)
        old = chance.choice(values)
        return (data[: old.start()] + chance.choice(_AWKWARD) + data[old.end() :])[:most]
    return None


def fuzz(name, asked, folder, scratch, tried):
    """Goes on after a failure, and keeps the first input to fail in each way. It ends the process."""
    tempfile.tempdir = scratch
    check, seeds, longest, usual, has_values = TARGETS[name]
    for seed in seeds():
        (folder / "corpus" / sha256(seed).hexdigest()).write_bytes(seed)
    time_is_up = time.process_time() + asked.seconds

    def mutate(data, most, seed):
        # Nothing is mutated until every kept input has been tried, so no limit can skip one of those.
        if tried.value >= asked.inputs or time.process_time() >= time_is_up:
            os._exit(0)
        # One input grows out of the last, so the long ones come in spells.
        if tried.value // 500 % 8 and usual < most:
            start = seed % max(1, len(data) - usual + 1)
            data, most = data[start : start + usual], usual
        return (has_values and with_awkward_value(data, most, seed)) or atheris.Mutate(data, most)

    def attempt(data):
        tried.value += 1
        try:
            check(data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            *_, last = (frame for frame in frames if not frame.filename.startswith(_LIBRARIES))
            find = folder / f"crash-{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
            if not find.exists():
                find.write_bytes(data)
                traceback.print_exc(limit=-12)

    os.dup2(os.open(folder / "log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), sys.stderr.fileno())
    options = [f"-max_len={longest}", "-timeout=30", f"-artifact_prefix={folder}/crash-"]
    atheris.Setup([name, *options, str(folder / "corpus")], attempt, custom_mutator=mutate)
    atheris.Fuzz()


def passes(name, asked):
    folder = KEPT / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    # What failed last time is tried again.
    for old in folder.glob("crash-*"):
        old.replace(folder / "corpus" / sha256(old.read_bytes()).hexdigest())
    forks = multiprocessing.get_context("fork")
    tried, began = forks.RawValue(c_long), _children_seconds()
    # The child leaves without running Python's clean-up, so its scratch files are cleared from here.
    with tempfile.TemporaryDirectory() as scratch:
        child = forks.Process(target=fuzz, args=(name, asked, folder, scratch, tried))
        child.start()
        child.join()
    finds, seconds = sorted(folder.glob("crash-*")), _children_seconds() - began
    print(f"{name:16} {tried.value:9,} inputs in {seconds:3.0f} s", *finds, sep="\n  ", flush=True)
    if failed := finds or child.exitcode:
        print(f"  The tracebacks are in {folder / 'log'}.")
    return not failed


def _children_seconds():
    times = os.times()
    return times.children_user + times.children_system


def _targets(listed):
    names = list(TARGETS) if listed == "all" else listed.split(",")
    if strange := [name for name in names if name not in TARGETS]:
        raise argparse.ArgumentTypeError(unknown("target", strange[0], TARGETS))
    return names


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="?", default="all", type=_targets, help="all, or names with commas")
    parser.add_argument("seconds", nargs="?", default=30, type=int, help="of processor time for each: 30")
    parser.add_argument("--inputs", default=200_000, type=int, help="for each: 200000")
    asked = parser.parse_args()
    passed = [passes(name, asked) for name in asked.targets]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()

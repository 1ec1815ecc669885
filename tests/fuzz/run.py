"""Fuzzes the parsers with atheris: `make fuzz`, or `make fuzz ARGS="beetek 60"`."""

import argparse
import multiprocessing
import os
import re
import sys
import tempfile
import traceback
from hashlib import sha256
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["dealer_assist", "drivers", "ui"]):
    from tests.fuzz.targets import TARGETS

KEPT = Path(__file__).parents[2] / ".tools" / "fuzzed"
_LIBRARIES = sys.prefix, sys.base_prefix, "<"
_VALUE = re.compile(rb'"[^"\n]*"|-?\d[\d.]*|\b(?:true|false|null|text)\b')
_AWKWARD = [
    *rb"0 -1 0.001 1e999 NaN nan inf Infinity 1000000 999999999999999 9223372036854775808".split(),
    *rb'true null [] {} [[1]] {"a":{}} blob number 06:00:00 2030-01-01'.split(),
    *rb'"" "-0" "1e999999999" "NaN" "\u0000" "\ud800" "\n" "~x" "~/" "." "a://["'.split(),
    *rb'"0001-01-01" "9999-12-31" "0001-01-01T00:00:00+23:59" "9999-12-31T23:59:59-23:59"'.split(),
    b"9" * 4_400,
    b"[" * 300 + b"]" * 300,
    b"[" * 1_500 + b"]" * 1_500,
    b'"%b"' % (b"x" * 3_000),
]


def mutate(data, most, seed):
    """Changed bytes seldom leave JSON or TOML readable, so half of the changes swap a whole value."""
    chance = Random(seed)
    if chance.random() < 0.5 and (values := list(_VALUE.finditer(data))):
        old = chance.choice(values)
        return (data[: old.start()] + chance.choice(_AWKWARD) + data[old.end() :])[:most]
    return atheris.Mutate(data, most)


def fuzz(name, seconds, folder, scratch):
    """Goes on after a failure, and keeps the first input to fail in each way. It ends the process."""
    tempfile.tempdir = scratch
    check, seeds, longest = TARGETS[name]
    for seed in seeds():
        (folder / "corpus" / sha256(seed).hexdigest()).write_bytes(seed)

    def attempt(data):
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
    limits = [f"-max_total_time={seconds}", f"-max_len={longest}", "-timeout=10", "-print_final_stats=1"]
    atheris.Setup(
        [name, *limits, f"-artifact_prefix={folder}/crash-", str(folder / "corpus")],
        attempt,
        custom_mutator=mutate,
    )
    atheris.Fuzz()


def passes(name, seconds):
    folder = KEPT / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    # What failed last time is tried again.
    for old in folder.glob("crash-*"):
        old.replace(folder / "corpus" / sha256(old.read_bytes()).hexdigest())
    # libFuzzer leaves without running Python's clean-up, so the scratch files are cleared from here.
    with tempfile.TemporaryDirectory() as scratch:
        child = multiprocessing.get_context("fork").Process(
            target=fuzz, args=(name, seconds, folder, scratch)
        )
        child.start()
        child.join()
    runs = re.search(r"executed_units: (\d+)", (folder / "log").read_text(errors="replace"))
    finds = sorted(folder.glob("crash-*"))
    print(f"{name:16} {int(runs[1]) if runs else 0:10,} runs in {seconds} s", *finds, sep="\n  ", flush=True)
    if failed := finds or child.exitcode:
        print(f"  The tracebacks are in {folder / 'log'}.")
    return not failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", default="all", choices=["all", *TARGETS])
    parser.add_argument("seconds", nargs="?", default=30, type=int, help="for each target")
    asked = parser.parse_args()
    passed = [passes(name, asked.seconds) for name in TARGETS if asked.target in ("all", name)]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()

"""The table with no window: JSON commands on standard input, JSON lines on standard output."""

import json
import os
import signal
import sys
import threading
from collections.abc import Iterator
from queue import SimpleQueue

from dealer_assist.config import Config
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.commands import LONGEST_LINE, parse_command
from dealer_assist.table.api.lines import answer_to, texts_of
from dealer_assist.table.api.view import Report
from dealer_assist.table.loop import Loop
from ui.wiring import running_table


def run_headless(config: Config) -> None:
    """Runs until the input ends, the output is closed, or SIGTERM or SIGINT arrives."""
    # Not an Event: setting one from a signal handler can deadlock with the wait that it interrupts.
    stop: SimpleQueue[None] = SimpleQueue()
    writing, answering, started = threading.Lock(), threading.Lock(), threading.Event()

    def write(lines: list[bytes]) -> None:
        text = b"".join(line + b"\n" for line in lines)
        with writing:
            try:
                while text:
                    text = text[os.write(sys.stdout.fileno(), text) :]
            except BrokenPipeError:
                stop.put(None)
        started.set()

    def serve(table: Loop) -> None:
        started.wait()
        for text in _input_lines():
            with answering:
                write([json.dumps(answer_to(_report_on(table, text))).encode()])
        stop.put(None)

    for stopper in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stopper, lambda *_: stop.put(None))
    with running_table(config, lambda report: write(texts_of(report))) as table:
        threading.Thread(target=serve, args=[table], name="commands", daemon=True).start()
        stop.get()
        # A command under way still gets its answer.
        answering.acquire()


def _report_on(table: Loop, text: bytes) -> Report:
    try:
        return table.submit(parse_command(text)).result()
    except Mistake as mistake:
        return Report(refusal=str(mistake))


def _input_lines() -> Iterator[bytes]:
    """An overlong line is cut just past the limit, and the rest of it is skipped."""
    # A file of its own: sys.stdin would abort the interpreter at exit while a thread is still reading it.
    with open(sys.stdin.fileno(), "rb", closefd=False) as source:
        while text := source.readline(LONGEST_LINE + 1):
            rest = text
            while rest and not rest.endswith(b"\n"):
                rest = source.readline(LONGEST_LINE)
            yield text

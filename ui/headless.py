"""The table with no window: JSON commands on standard input, JSON lines on standard output."""

import json
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue

from dealer_assist.config import Config
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.commands import LONGEST_LINE, parse_command
from dealer_assist.table.api.lines import answer_to, texts_of
from dealer_assist.table.api.view import Report
from dealer_assist.table.loop import Loop
from ui.output import NonBlockingStderr, Output
from ui.wiring import running_table

LAST_LINES_SECONDS = 2
"""The longest that a signal waits for a reader."""
_TURN_SECONDS = 0.1


def run_headless(config: Config) -> None:
    """Runs until the input ends, or SIGTERM or SIGINT arrives."""
    # Not an Event: setting one from a signal handler can deadlock with the wait that it interrupts.
    stop: SimpleQueue[None] = SimpleQueue()
    answering, started = threading.Lock(), threading.Event()
    leave_by = float("inf")
    output, sys.stderr = Output(sys.stdout.fileno(), config.data), NonBlockingStderr(sys.stderr.fileno())

    def hear(report: Report) -> None:
        if texts := texts_of(report):
            output.write(texts)
        if not started.is_set():
            started.set()

    def serve(table: Loop) -> None:
        started.wait()
        for text in _input_lines():
            with answering:
                output.write([json.dumps(answer_to(_report_on(table, text))).encode()])
            # A command can wait where a card cannot.
            output.wait_for_room()
        stop.put(None)

    def on_signal(*_: object) -> None:
        nonlocal leave_by
        leave_by = min(leave_by, time.monotonic() + LAST_LINES_SECONDS)
        stop.put(None)

    for stopper in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stopper, on_signal)
    try:
        with running_table(config, hear) as table:
            threading.Thread(target=serve, args=[table], name="commands", daemon=True).start()
            # In turns, since Ctrl-C cannot interrupt a wait on Windows.
            while stop.empty():
                with suppress(Empty):
                    stop.put(stop.get(timeout=_TURN_SECONDS))
            # A command under way still gets its answer.
            answering.acquire()
    finally:
        while not output.wait_for_reader(_TURN_SECONDS) and time.monotonic() < leave_by:
            pass
        if not output.is_delivered:
            advice = "`dealer-assist export rounds` has every result."
            print(f"dealer-assist: The last lines of output were never read. {advice}", file=sys.stderr)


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

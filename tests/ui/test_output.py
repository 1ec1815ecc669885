import os
import socket
import tty

import pytest

from ui import output
from ui.output import Backlog, Output, Text

MOST = 2_000


@pytest.fixture(autouse=True)
def _little_memory(monkeypatch):
    monkeypatch.setattr(output, "MOST_IN_MEMORY", MOST)


def report(number):
    return [b"settled %d" % number, b'{"type":"view" %d %b' % (number, bytes(500))]


def check(lines, reports):
    """Every settled line is there, nothing is out of order or cut, and the latest view is last."""
    sent = [line + b"\n" for number in range(reports) for line in report(number)]
    assert [line for line in lines if line.startswith(b"settled")] == sent[::2]
    remaining = iter(sent)
    assert all(line in remaining for line in lines)
    assert lines[-1] == sent[-1]


def terminal():
    near, far = os.openpty()
    tty.setraw(far)
    return near, far


@pytest.mark.parametrize("ends", [os.pipe, terminal, lambda: [end.detach() for end in socket.socketpair()]])
def test_nothing_waits_for_a_reader_and_one_that_comes_back_misses_only_old_views(tmp_path, ends):
    near, far = ends()
    out, lines = Output(far, tmp_path), []
    with os.fdopen(near, "rb") as reader:
        for number in range(4_000):
            out.write(report(number))
            # It reads a little, and stops again.
            if number == 2_000:
                lines += [reader.readline() for _ in range(500)]
        while not lines[-1].startswith(report(3_999)[1]):
            lines.append(reader.readline())
        assert out.wait_for_reader(30)
    os.close(far)
    check(lines, 4_000)
    assert len(lines) < 7_000
    assert not list(tmp_path.iterdir())


def test_a_named_pipe_may_be_closed_and_opened_again(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    first = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    out = Output(far := os.open(fifo, os.O_WRONLY), tmp_path)
    os.close(first)
    out.write(report(0))
    assert (out.wait_for_reader(30), out.is_delivered) == (True, False)
    with fifo.open("rb") as reader:
        check([reader.readline(), reader.readline()], 1)
    os.close(far)


def test_memory_is_bounded_and_with_no_disk_it_asks_for_a_pause_and_loses_nothing(tmp_path):
    backlog, full = Backlog(tmp_path / "disk"), []
    for number in range(1_000):
        if number == 500:
            (tmp_path / "disk").mkdir()
        for line, is_view in zip(report(number), (False, True), strict=True):
            backlog.add(Text(line + b"\n", is_view))
        full.append(backlog.is_full)
    assert (any(full[:50]), all(full[400:500]), any(full[500:])) == (False, True, False)
    data = b""
    while backlog:
        data += backlog.take()
    check(data.splitlines(keepends=True), 1_000)

import os
import signal
from queue import SimpleQueue

import pytest

from dealer_assist.processes import Child
from tests.waiting import is_alive, until

ECHO = """
import os, sys
from dealer_assist.processes import Parent
parent = Parent()
print("a library's chatter", flush=True)
parent.tell(b"%d %s" % (os.getpid(), parent.opening))
while (message := parent.latest()) != b"leave":
    is_null = os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(os.devnull))
    parent.tell(b"%r" % is_null if message == b"is standard input null?" else message[:20])
"""


@pytest.fixture
def echo(tmp_path, monkeypatch):
    (tmp_path / "echo.py").write_text(ECHO)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    heard = SimpleQueue()
    with Child("echo", b"hello", heard.put) as child:
        pid, opening = heard.get().split()
        assert opening == b"hello"
        yield child, heard, int(pid)


def test_a_child_that_dies_is_started_again_and_told_the_latest(echo, caplog):
    child, heard, pid = echo
    child.tell(lambda: b"one")
    assert heard.get() == b"one"
    os.kill(pid, signal.SIGKILL)
    assert (heard.get().split()[1], heard.get()) == (b"hello", b"one")
    until(lambda: "a library's chatter" in caplog.text)
    assert "echo ended with status -9" in caplog.text


def test_a_child_that_has_stopped_reading_blocks_nobody_and_then_gets_the_latest(echo):
    child, heard, pid = echo
    made = []
    os.kill(pid, signal.SIGSTOP)
    child.tell(lambda: made.append("big") or b"x" * 2**22)
    until(lambda: made)
    for number in range(1000):
        child.tell(lambda number=number: made.append(number) or b"%d" % number)
    os.kill(pid, signal.SIGCONT)
    until(lambda: heard.get() == b"999")
    assert made == ["big", 999]


def test_a_library_in_the_child_cannot_reach_the_messages_by_standard_input(echo):
    child, heard, _ = echo
    child.tell(lambda: b"is standard input null?")
    assert heard.get() == b"True"


def test_stopping_waits_for_a_child_that_is_leaving(echo, caplog):
    child, _, pid = echo
    child.tell(lambda: b"leave")
    child.stop(3600)
    assert (is_alive(pid), "starts again" in caplog.text) == (False, False)


def test_stopping_kills_a_child_that_hangs(echo):
    child, _, pid = echo
    os.kill(pid, signal.SIGSTOP)
    child.stop(0.1)
    assert not is_alive(pid)


@pytest.mark.usefixtures("echo")
def test_a_child_that_gives_way_has_a_lower_priority():
    heard = SimpleQueue()
    with Child("echo", b"hello", heard.put, gives_way=True):
        pid = int(heard.get().split()[0])
        assert os.getpriority(os.PRIO_PROCESS, pid) == 15

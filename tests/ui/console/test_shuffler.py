"""The shuffler's faults, from the strip's one action to the floor's PIN."""

import os
import threading
import tty
import zlib
from contextlib import suppress

import pytest


@pytest.fixture
def shuffler():
    """A port with a shuffler on it that jams as it starts. Returns its table.toml settings."""
    wire, port = os.openpty()
    tty.setraw(port)

    def answer():
        status = "LOADED,0,0,-"
        with suppress(OSError), open(wire, "rb", buffering=0, closefd=False) as requests:
            for line in requests:
                number, request, *_ = line.decode().strip("$\r\n").partition("*")[0].split(",")
                status = {"START": "FAULT,1,118,JAM", "RESET": "EMPTY,1,0,-"}.get(request, status)
                body = f"{number}," + {"ID": "ID,test,1,416", "STATUS": f"STATUS,{status}"}.get(request, "OK")
                os.write(wire, f"${body}*{zlib.crc32(body.encode()):08X}\r\n".encode())

    machine = threading.Thread(target=answer)
    machine.start()
    yield f'port = "{os.ttyname(port)}"'
    os.close(port)
    machine.join()
    os.close(wire)


def test_a_jam_holds_the_batch_until_the_floor_clears_it(shuffler, table):
    dealer = table(shuffler=shuffler, loaded=False)
    dealer.wait(lambda: "is held" in dealer.strip)
    assert "held" in dealer.button("Load red").key.refusal
    dealer.touch("Clear batch", "Jam cleared")
    dealer.sign_for_the_floor()
    dealer.wait(lambda: "in the shuffler" in dealer.strip)
    assert dealer.view.next_batch.status == "unshuffled"


def test_with_the_shuffler_offline_the_floor_allows_a_hand_shuffle(table, tmp_path):
    dealer = table(shuffler=f'port = "{tmp_path}/unplugged"', loaded=False)
    assert "Shuffler offline" in dealer.corners
    dealer.touch("Shuffle by hand", "Shuffler offline")
    dealer.sign_for_the_floor()
    dealer.touch("Load red")
    assert dealer.view.phase == "burn"

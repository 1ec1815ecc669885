"""SIGKILL at 500 instants, 20 to a journal. TRIAL_KILLS and TRIAL_SEED set another number and first seed."""

import os
import shutil
from collections import Counter
from contextlib import closing
from itertools import count, islice
from random import Random

import pytest

from dealer_assist.table.storage.record import SNAPSHOT_EVERY
from tests.kills.victim import Victim

KILLS = int(os.environ.get("TRIAL_KILLS", 500))
FIRST_SEED = int(os.environ.get("TRIAL_SEED", 1))
KILLS_A_JOURNAL = 20


@pytest.mark.timeout(7_200)
def test_nothing_shown_is_lost(tmp_path):
    tally, entries, rounds = Counter(), 0, 0
    for seed, done in zip(count(FIRST_SEED), range(0, KILLS, KILLS_A_JOURNAL)):
        print(f"seed {seed}", end=" ", flush=True)
        (folder := tmp_path / str(seed)).mkdir()
        with closing(Victim(folder, seed)) as victim:
            tally.update(islice(kills(victim, Random(seed)), min(KILLS_A_JOURNAL, KILLS - done)))
            assert victim.restart() == {}
        entries, rounds = entries + victim.shown.head.seq, rounds + victim.shown.state.play.last_round
        shutil.rmtree(folder)
    print(f"\n{tally.total()} kills, over {rounds:,} rounds and {entries:,} entries, lost nothing:")
    for where, times in sorted(tally.items()):
        print(f"{times:6}  {where}")


def kills(victim, chance):
    yield victim.kill_in_first_start()
    # Long enough for a snapshot to fall due.
    yield victim.kill_in_play(bursts=100)
    while True:
        aim = chance.choices(["play", "commit", "restart", "snapshot"], weights=(7, 6, 3, 5))[0]
        if aim == "restart":
            yield victim.kill_in_restart()
        elif aim != "snapshot":
            yield victim.kill_in_play(in_a_commit=aim == "commit")
        elif victim.shown.head.seq >= SNAPSHOT_EVERY:
            yield victim.kill_in_snapshot()

"""A handful of kills. tests/trials/test_kills.py makes 500."""

from contextlib import closing

import pytest

from tests.kills.victim import Victim


@pytest.fixture
def victim(tmp_path):
    with closing(Victim(tmp_path, seed=1)) as victim:
        yield victim


def test_nothing_shown_is_lost_wherever_the_kill_falls(victim):
    victim.kill_in_first_start()
    victim.kill_in_play(bursts=100, in_a_commit=True)
    victim.kill_in_snapshot()
    victim.kill_in_play()
    assert victim.restart() == {}
    assert victim.shown.head.seq > 1_000
    assert victim.shown.state.play.last_round > 30


def test_a_tail_cut_off_after_the_kill_is_noticed_though_the_journal_verifies(victim):
    victim.kill_in_play(bursts=20)
    victim.sql(
        """DROP TRIGGER entries_no_delete; DROP TRIGGER vault_no_delete; DELETE FROM vault;
        DELETE FROM entries WHERE seq >= (SELECT min(seq) FROM entries WHERE kind = 'card_drawn')"""
    )
    assert set(victim.restart()) == {"view", "settled", "done", "vault"}

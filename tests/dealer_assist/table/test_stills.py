import os
from datetime import UTC, datetime, timedelta

from dealer_assist.table.storage.stills import FOLDER, MOST_STILLS, Stills, kept_in

NOON = datetime(2030, 3, 1, 12, tzinfo=UTC)


def test_a_still_is_deleted_on_time_and_other_files_are_left(tmp_path):
    stills = Stills(tmp_path, days=2)
    path = tmp_path / FOLDER / stills.keep(b"picture", 7, NOON)
    evidence = path.with_name("for the hearing.jpg")
    evidence.write_bytes(path.read_bytes())
    stills.prune(NOON + timedelta(days=2, seconds=-1))
    assert path.read_bytes() == b"picture"
    stills.prune(NOON + timedelta(days=2))
    assert list(path.parent.iterdir()) == [evidence]


def test_the_oldest_makes_way_for_one_too_many(tmp_path):
    stills = Stills(tmp_path, days=2)
    oldest = tmp_path / FOLDER / stills.keep(b"", 0, NOON)
    os.utime(oldest, (0, 0))
    for number in range(1, MOST_STILLS):
        oldest.with_name(oldest.name.replace("round-0", f"round-{number}")).touch()
    stills.keep(b"", MOST_STILLS, NOON)
    assert (len(kept_in(tmp_path)), oldest.exists()) == (MOST_STILLS, False)


def test_a_still_that_cannot_be_deleted_costs_no_new_one_and_saves_no_old_one(tmp_path, caplog):
    stills = Stills(tmp_path, days=2)
    older, stuck = (tmp_path / FOLDER / stills.keep(b"", round, NOON) for round in (1, 2))
    os.utime(older, (0, 0))
    # A folder stands in for a file that Windows will not delete, because someone has it open.
    stuck.unlink()
    stuck.mkdir()
    new = stills.keep(b"", 3, NOON + timedelta(days=2))
    assert {still.name for still in kept_in(tmp_path)} == {stuck.name, new}
    assert stuck.name in caplog.text

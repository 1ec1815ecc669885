"""The demo's pit, with a real table and its shipper in processes of their own."""

from types import SimpleNamespace

from dealer_assist.game.presets import house_rules
from tests.ui.pit.sitting import Person
from ui.simulator.neighbours import scratch_floor
from ui.simulator.windows import open_demo, open_pit_screen


def test_the_demos_pit_watches_and_pauses_a_table_that_plays_by_itself(qtbot):
    with scratch_floor(3, tables=1) as pit, open_pit_screen(pit) as window, open_demo(house_rules(), 3, pit):
        person = Person(qtbot, window, SimpleNamespace(ship=lambda: None))
        person.patience *= 3
        person.until(lambda: person.main_screen and len(person.tiles) == 2)
        assert [face.tile.status.view.practice for face in person.tiles.values()] == [False, True]
        person.until(lambda: person.tiles["CW-01"].tile.totals.rounds)
        person.open_table()
        person.click("Pause…")
        person.type(Reason="Break")
        person.click("Pause")
        person.awaits("Paused")
        person.click("Resume")
        person.awaits("Resume. Done.")
        person.click("Floor")
        dealt = person.tiles["CW-01"].tile.totals.rounds
        person.until(lambda: person.tiles["CW-01"].tile.totals.rounds > dealt)
    assert not pit.exists()

import pytest

from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day

STEPS = {
    "in": lambda table: table.do("rate_player", seats=[1], player="P1", chips_in=1_000),
    "out": lambda table: table.do("rate_player", seats=[1], chips_out=975),
    "named-out": lambda table: table.do("rate_player", seats=[1], player="P1", chips_out=975),
    "leaves": lambda table: table.do("rate_player", seats=[1]),
    "loses": lambda table: (table.do("deal"), table.draw("2C KD"), table.wait(seconds=30)),
    "roll": lambda table: table.wait(hours=20),
}


@pytest.mark.parametrize(
    ("story", "implied"),
    [
        ("in loses out", "25.00"),
        ("in loses named-out", "25.00"),
        ("in loses out in loses out", "50.00"),
        ("in loses out in", "None"),
        ("in loses leaves in loses out", "None"),
        ("in loses roll loses out", "None"),
        ("in loses roll loses named-out", "None"),
        ("in roll out in loses out", "None"),
    ],
)
def test_a_players_chips_imply_a_win_only_over_whole_sittings(stage, story, implied):
    table = stage().start(seat1=25)
    for step in story.split():
        STEPS[step](table)
    [rating] = read_day(Books.of(table.table.record.journal), table.view.day).ratings
    assert str(rating.implied_win) == implied

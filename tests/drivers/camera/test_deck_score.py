from dealer_assist.table.api.signals import CardVerdict, DeckScore, FeltVerdict
from drivers.camera.deck_score import DeckScorer, load_score
from tests.process import run


def test_each_finished_round_is_scored_against_the_shoe_and_the_doctor_tells_it(stage):
    table = stage(camera={"source": "none.avi"}).start(seat1=10, seat2=10)
    scorer = DeckScorer(table.config.data)
    for number, marks in enumerate(["confirmed unsure confirmed", "confirmed confirmed mismatch", ""], 1):
        table.do("deal")
        table.draw("KH 2S 5C")
        up = [each for each in table.view.round.draws if each.face == "up"]
        cards = (
            CardVerdict(each.draw, each.place, each.card, mark)
            for each, mark in zip(up, marks.split(), strict=False)
        )
        table.signal(FeltVerdict(number, tuple(cards)))
        scorer.hear(table.view)
    assert scorer.score == load_score(table.config.data) == DeckScore(right=4, unsure=1, wrong=1)
    assert (
        "read 66% of the last 6 cards, and 1 wrongly" in run("doctor", "--config", table.config.path).stdout
    )

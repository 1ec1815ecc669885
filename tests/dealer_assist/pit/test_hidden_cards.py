"""No value reaches the pit while the table could still deal it, and every value reaches it in the end."""

from collections import Counter
from contextlib import suppress

import pytest

from dealer_assist.pit.database import PitError
from dealer_assist.reports.books import Books
from dealer_assist.table.storage.upgrades import replayed
from tests.dealer_assist.reports.books import rounds_in
from tests.dealer_assist.table.muddle import Muddle
from tests.pit import Shipping, as_owner, sqlite_pit
from tests.staged import APPROVED, FLOOR, Staged

WAR = "7S 7D 3H 4H 5H KS 2D"
STEPS = 400
RELEASED = "released to the pit"


def rules(shuffle, **more):
    return {"shuffle": shuffle, "enforce_regulation": False, **more}


def after_a_war(table):
    table.start(seat1=25).draw(WAR)
    table.do("all_to_war")
    return table


def burns_shown(pit, number):
    round = pit.round("CW-01", number).round
    cards = pit.hidden_cards("CW-01", round.shoe, "a dispute")
    return [cards[draw.seal] for draw in round.draws if draw.seal in cards]


def two_burns_not_three(table):
    """The war's last burn was really its first card, so the dealer's card is left over."""
    return {"burned": [draw.id for draw in table.table.state.play.round.draws if draw.seal][:-1], **APPROVED}


def test_a_continuous_shufflers_burns_go_once_two_more_rounds_have_opened(stage, shipping, pit):
    table = after_a_war(stage(rules=rules("continuous")))
    for _ in range(2):
        shipping(table).ship()
        assert burns_shown(pit, 1) == []
        table.draw("KS 2D")
    shipping(table).ship()
    assert burns_shown(pit, 1) == ["QS", "3H", "4H", "5H"]


def test_an_ended_shoe_keeps_back_its_last_two_rounds_until_the_next_has_begun(stage, shipping, pit):
    table = after_a_war(stage())
    for _ in range(2):
        table.draw(WAR)
        table.do("all_to_war")

    def shown():
        shipping(table).ship()
        return [len(burns_shown(pit, number)) for number in (1, 2, 3)]

    table.do("cover_card")
    assert shown() == [0, 0, 0]
    table.do("correct_burns", **two_burns_not_three(table))
    assert shown() == [4, 0, 0]
    table.do("confirm_felt")
    table.do("load_shoe")
    assert shown() == [4, 0, 0]
    table.draw("QS")
    assert shown() == [4, 3, 2]


class TestAReleasedBurnStaysDown:
    @pytest.fixture
    def url(self, tmp_path):
        return sqlite_pit(tmp_path)

    def test_when_the_table_is_closed_and_opened_again(self, stage, shipping, pit):
        table = after_a_war(stage())
        table.do("close_table", chips={}, approver=FLOOR)
        shipping(table).ship()
        assert len(burns_shown(pit, 1)) == 4
        table.restart()
        table.do("open_table", chips={}, approver=FLOOR)
        assert RELEASED in table.refusal("correct_burns", **two_burns_not_three(table))
        assert RELEASED in table.refusal("remove_card", draw=table.draw_of("2D"), **APPROVED)
        table.do("change_card", draw=table.draw_of("2D"), card="AD", **APPROVED)
        assert table.nets(1) == {1: "-50.00"}

    def test_when_later_rounds_are_withdrawn_one_by_one(self, stage):
        table = after_a_war(stage(rules=rules("continuous")))
        fix = two_burns_not_three(table)
        table.draw("KS 2D  9S 8D")
        table.do("correct_wager", round=2, seat=2, initial=25, **APPROVED)
        assert table.view.round.number == 2
        assert RELEASED in table.refusal("correct_burns", round=1, **fix)

    def test_and_a_vault_that_lacks_some_draws_gives_the_rest(self, tmp_path, shipping, pit):
        table = after_a_war(Staged(tmp_path))
        table.do("close_table", chips={}, approver=FLOOR)
        table.sql("DROP TRIGGER IF EXISTS vault_no_delete")
        table.sql("DELETE FROM vault WHERE card IN ('QS', '4H')")
        shipping(table).ship()
        assert burns_shown(pit, 1) == ["3H", "5H"]
        table.stop()


class Shift(Muddle):
    """Muddled play, with every way in which shoes, days and rules end."""

    def step(self):
        chance, state = self.chance, self.table.table.state
        luck, latest = chance.random(), state.play.round
        if state.undo and chance.random() < 0.4:
            self.send("undo")
        elif luck < 0.38 or not latest:
            self.table.draw(chance.choice(["5H", "7H", "7D", "9H"]))
        elif luck < 0.52:
            self.send(chance.choice(["all_to_war", "all_to_war", "confirm_felt"]))
            self.send("decide", seat=chance.randint(1, 2), choice=chance.choice(["war", "surrender"]))
        elif luck < 0.62:
            self.send("confirm_felt")
            self.send("open_table", chips={})
            if not state.shoe.in_play:
                self.send("load_shoe", discard=chance.random() < 0.3)
            self.send("wager", seat=chance.randint(1, 2), initial=25)
        elif luck < 0.66:
            self.send(chance.choice(["deal", "cover_card", "cover_card"]))
        elif luck < 0.72:
            self.send(chance.choice(["deal", "cover_card", "load_shoe"]))
        elif luck < 0.735:
            self.send("close_table", chips={})
        elif luck < 0.745:
            shuffle = chance.choice(["batches", "continuous"])
            self.table.reconfigure(rules=rules(shuffle, burn_each_round=chance.randint(0, 1)))
        else:
            self._reach_for_a_burn(chance.choice([latest.number, latest.follows or latest.number]))

    def _reach_for_a_burn(self, number):
        pick, play = self.chance.choice, self.table.table.state.play
        round = play.round if number == play.round.number else self.table.table.record.round(number)
        draws = [draw.id for draw in (*round.draws, *play.burned, *play.held)] or [1]
        burns = sum(bool(draw.seal) for draw in round.draws)
        verb, fields = pick(
            [
                *[("correct_burns", {"burned": self.chance.sample(draws, min(burns, len(draws)))})] * 2,
                ("correct_burns", {"burned": draws[:1]}),
                ("correct_wager", {"seat": pick([1, 2, 3]), "initial": pick([0, 25]), "tie": 0}),
                ("correct_decision", {"seat": pick([1, 2]), "choice": pick(["war", "surrender"])}),
                ("change_card", {"draw": pick(draws), "card": pick(["5S", "7S"])}),
                ("insert_card", {"before": pick(draws), "card": "7C"}),
                ("remove_card", {"draw": pick(draws)}),
                ("discard_card", {"draw": pick(draws)}),
                *[("void_round", {})] * (self.chance.random() < 0.2),
            ]
        )
        self.send(verb, round=number, reason="on the felt", **fields)

    def close(self):
        self.send("void_round", reason="the end")
        self.send("open_table", chips={})
        assert self.send("close_table", chips={}).refusal is None


CUT = "CREATE TRIGGER IF NOT EXISTS cut AFTER INSERT ON entries BEGIN SELECT RAISE(FAIL, 'down'); END"


class TestWhateverHappens:
    @pytest.fixture
    def url(self, tmp_path):
        return sqlite_pit(tmp_path)

    @pytest.mark.parametrize("seed", range(2))
    @pytest.mark.parametrize("shuffle", ["continuous", "batches"])
    def test_a_value_in_the_pit_is_never_held_dealt_or_turned_over(self, stage, url, pit, shuffle, seed):
        table = stage(rules=rules(shuffle, burn_each_round=1)).start(seat1=25)
        shift, seen, ships = Shift(table, seed), Counter(), Shipping(table, url)
        in_the_pit, journal = set(), table.table.record.journal
        for _ in range(STEPS):
            state, head = table.table.state, journal.head
            shift.step()
            for entry in table.table.record.entries(head):
                sealed = {draw.id for draw in state.play.held if draw.seal}
                if entry.kind == "card_placed" and "salt" in entry.data:
                    assert entry.data["draw"] not in in_the_pit
                state = replayed(state, entry)
                seen[entry.kind] += 1
                seen["put_back"] += entry.kind != "card_drawn" and any(
                    draw.seal and draw.id not in sealed for draw in state.play.held
                )
            assert not [draw for draw in table.table.state.play.held if draw.seal and draw.id in in_the_pit]

            if (luck := shift.chance.random()) < 0.005:
                ships.close()
                table.restart()
                ships, journal = Shipping(table, url), table.table.record.journal
            elif luck < 0.1:
                as_owner(pit, CUT if luck < 0.015 else "DROP TRIGGER IF EXISTS cut")
            if journal.head != head:
                with suppress(PitError):
                    ships.ship()
                in_the_pit = {draw for (draw,) in as_owner(pit, "SELECT draw FROM hidden_cards")}
            # Nor has the pit any value that it would lack, were every step taken back.
            state = table.table.state
            while state.undo:
                state = state.undo.without
            assert max(in_the_pit, default=0) <= state.shoe.released

        shift.close()
        as_owner(pit, "DROP TRIGGER IF EXISTS cut")
        with ships:
            ships.ship()
        vault = [(each.draw, each.card, each.salt) for each in journal.secrets(1, 10**6)]
        assert as_owner(pit, "SELECT draw, card, salt FROM hidden_cards ORDER BY draw") == vault
        shoes = dict(as_owner(pit, "SELECT draw, shoe FROM hidden_cards"))
        ends = {entry.data["shoe"]: entry.data["last_draw"] for entry in table.entries("shoe_ended")}
        for round in rounds_in(Books.of(table.table.record.journal)):
            # A correction can give a round a card that was drawn with no shoe loaded.
            own = (draw.id for draw in round.draws if draw.seal and draw.id <= ends[round.shoe])
            assert {shoes[draw] for draw in own} <= {round.shoe}
        assert all(
            seen[kind] for kind in ("put_back", "round_withdrawn", "cards_released", "step_taken_back")
        )

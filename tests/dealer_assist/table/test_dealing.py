import pytest

from dealer_assist.game.notation import PLAIN
from dealer_assist.table.api.signals import CoverCardOut, LinkStatus, MessagesLost, ShoeWarning
from dealer_assist.table.handlers.dealing import MOST_HELD
from tests.staged import APPROVED


def test_a_round_says_where_each_card_goes_and_what_to_pay(stage):
    table = stage().start(seat1=(25, 5), seat4=10)
    table.do("deal")
    due = []
    for card in ("KH", "2C", "9D"):
        due.append((table.view.phase, table.view.round.due.kind, table.view.round.due.seat))
        table.draw(card)
    assert due == [("dealing", "seat", 1), ("dealing", "seat", 4), ("dealing", "dealer", None)]
    assert table.calls() == {1: "take tie 5, pay initial 25", 4: "take initial 10"}
    assert table.nets(1) == {1: "20.00", 4: "-10.00"}
    assert (table.view.phase, table.view.cards_drawn) == ("betting", 4)


def test_a_war_pays_the_tie_first_and_never_calls_it_again(stage):
    table = stage().start(seat1=(25, 5), seat2=15, seat3=10)
    table.draw("7D 7S 2C 7C")
    assert table.view.phase == "decision"
    assert table.calls() == {1: "pay tie 50", 3: "take initial 10"}
    assert [
        (PLAIN.spoken(hand.war_due), PLAIN.spoken(hand.surrender_refund))
        for hand in table.view.round.hands[:2]
    ] == [
        ("25", "12.50"),
        ("15", "7.50"),
    ]
    table.do("decide", seat=2, choice="surrender")
    table.do("decide", seat=1, choice="war", tie=5)
    assert table.calls() == {1: "pay tie 50", 2: "surrender initial 7.50", 3: "take initial 10"}
    table.draw("JH KS")
    assert (table.view.phase, table.view.round.burned, table.view.round.burns_due) == ("war", 2, 1)
    table.draw("TH 4D")
    assert (table.view.round.burned, table.view.round.burns_due) == (3, 0)
    table.draw("4S")
    assert table.calls() == {1: "pay war_tie 50, push initial 25, pay war 50"}
    assert table.nets(1) == {1: "150.00", 2: "-7.50", 3: "-10.00"}
    assert not [burn for burn in ("QS", "JH", "KS", "TH") if burn in table.published()]


def test_a_decision_can_change_until_a_war_card_is_face_up(stage):
    table = stage().start(seat1=10, seat2=10)
    table.draw("7D 7S 7C")
    table.do("all_to_war")
    table.draw("JH KS TH")
    table.do("decide", seat=1, choice="surrender")
    table.draw("AH")
    assert "touch Correct" in table.refusal("decide", seat=1, choice="war")
    table.draw("2D")
    assert table.nets(1) == {1: "-5.00", 2: "10.00"}


@pytest.mark.parametrize(
    ("verb", "fields", "reason"),
    [
        ("decide", {"seat": 2, "choice": "war"}, "not tied"),
        ("decide", {"seat": 5, "choice": "war"}, "not tied"),
        ("decide", {"seat": 1, "choice": "surrender", "tie": 5}, "surrenders"),
        ("wager", {"seat": 1, "initial": 5, "tie": 0}, "round has begun"),
        ("deal", {}, "being dealt"),
        ("load_shoe", {}, "being dealt"),
        ("sign_in", {"badge": "floor"}, "being dealt"),
    ],
)
def test_what_is_refused_in_a_round(stage, verb, fields, reason):
    table = stage().start(seat1=10, seat2=10)
    table.draw("7D 8S 7C")
    assert reason in table.refusal(verb, **fields)


def test_a_greyed_key_gives_the_reason_that_its_command_would(stage):
    table = stage()
    plain = (
        "deal",
        "rebet",
        "undo_wager",
        "clear_wagers",
        "all_to_war",
        "cover_card",
        "load_shoe",
        "reshuffle",
    )
    for step in (lambda: None, lambda: table.start(seat1=5), lambda: table.draw("7D 7C")):
        step()
        greyed = {verb: reason for verb, reason in table.view.refusals.items() if verb in plain}
        assert greyed
        assert greyed == {verb: table.refusal(verb) for verb in greyed}


def test_a_card_that_is_not_due_is_held_and_hidden_until_the_round_opens(stage):
    table = stage().start(seat1=10)
    table.draw("AH")
    assert (table.view.held, table.view.phase) == (1, "betting")
    assert "AH" not in table.published()
    table.restart()
    table.do("deal")
    assert (table.view.held, table.view.round.hands[0].cards[0].card) == (0, "AH")


def test_cards_drawn_before_a_decision_wait_for_it(stage):
    table = stage().start(seat1=10)
    table.draw("7D 7C JH KS TH AH 2D")
    assert (table.view.held, list(table.alerts)) == (5, ["decision_due"])
    assert "AH" not in table.published()
    table.do("decide", seat=1, choice="war")
    assert table.nets(1) == {1: "10.00"}


@pytest.mark.parametrize("first_said_war", [False, True])
def test_cards_drawn_for_a_war_that_nobody_fights_are_burned(stage, first_said_war):
    table = stage().start(seat1=10)
    table.draw("7D 7C")
    if first_said_war:
        table.do("decide", seat=1, choice="war")
    table.draw("JH KS")
    table.do("decide", seat=1, choice="surrender")
    assert (table.view.held, table.alerts["check_felt"].cause) == (0, "cards_after_surrender")
    assert (table.nets(1), table.calls()) == ({1: "-5.00"}, {})
    table.do("confirm_felt")
    assert table.calls() == {1: "surrender initial 5"}


def test_an_unread_card_holds_up_only_the_result(stage):
    table = stage().start(seat1=10, seat2=10)
    table.draw("? ? 8C")
    assert (table.view.phase, list(table.alerts), table.settled) == ("dealing", ["unread_card"], {})
    table.do("card", card="9d")
    table.do("card", card="3S")
    assert (table.nets(1), table.view.cards_drawn) == ({1: "10.00", 2: "-10.00"}, 4)


def test_a_round_can_be_keyed_by_hand(stage):
    table = stage(shoe={"driver": "manual"})
    table.do("load_shoe")
    table.do("burn")
    table.do("wager", seat=1, initial=10, tie=0)
    table.do("deal")
    assert "face up" in table.refusal("burn")
    table.do("card", card="7D")
    table.do("card", card="7C")
    table.do("all_to_war")
    assert "face up" in table.refusal("burn", count=4)
    table.do("burn", count=3)
    table.do("card", card="2D")
    table.do("card", card="3D")
    assert (table.nets(1), table.alerts) == ({1: "-20.00"}, {})


@pytest.mark.parametrize(
    ("cause", "happen"),
    [
        ("extra_card", lambda table: table.draw("AH 2C 5D")),
        ("held_card", lambda table: (table.draw("AH"), table.wait(seconds=8))),
        ("stalled_deal", lambda table: (table.do("deal"), table.draw("AH"), table.wait(seconds=8))),
        ("unread_burn", lambda table: (table.do("load_shoe"), table.draw("?"))),
        ("restart", lambda table: table.restart()),
        ("link_lost", lambda table: table.signal(LinkStatus("shoe", online=False))),
        ("link_lost", lambda table: table.signal(MessagesLost())),
    ],
)
def test_what_raises_check_felt(stage, cause, happen):
    table = stage(table={"quiet_seconds": 3}).start(seat1=10)
    happen(table)
    assert (table.alerts["check_felt"].cause, table.alerts["check_felt"].blocking) == (cause, False)
    table.do("confirm_felt")
    table.wait(minutes=1)
    assert "check_felt" not in table.alerts


def test_an_unhurried_table_raises_nothing(stage):
    table = stage(table={"quiet_seconds": 3}).start(seat1=10)
    table.draw("AH 2C")
    table.wait(seconds=3)
    table.draw("7D")
    table.wait(seconds=7)
    table.draw("7C")
    table.wait(minutes=1)
    table.do("all_to_war")
    table.wait(minutes=1)
    assert (table.view.phase, table.alerts) == ("war", {})


def test_check_felt_withholds_calls_and_opens_no_round_by_itself(stage):
    table = stage().start(seat1=10)
    table.do("deal")
    table.restart()
    table.draw("AH 2C 3D 4D")
    assert (table.nets(1), table.calls(), table.view.held) == ({1: "10.00"}, {}, 2)
    table.do("confirm_felt")
    assert table.calls(table.view.earlier) == {1: "pay initial 10"}
    assert table.calls() == {1: "take initial 10"}


def test_the_cover_card_lets_the_war_finish(stage):
    table = stage().start(seat1=10)
    table.draw("7D 7C")
    table.do("cover_card")
    table.do("all_to_war")
    assert table.view.last_round
    table.draw("JH KS TH AH 2D")
    assert (table.nets(1), table.view.phase) == ({1: "10.00"}, "no_shoe")


def test_the_cover_card_between_rounds_ends_the_shoe_and_burns_what_is_held(stage):
    table = stage().start(seat1=10)
    table.draw("AH")
    table.do("cover_card")
    assert (table.view.phase, table.view.held) == ("no_shoe", 0)


def test_a_cover_card_that_the_shoe_reads_after_one_card_is_in_that_round(stage):
    table = stage().start(seat1=10)
    table.draw("AH")
    table.signal(CoverCardOut())
    table.draw("2D")
    assert (table.nets(1), table.view.phase) == ({1: "10.00"}, "no_shoe")


@pytest.mark.parametrize(
    ("discard", "phase", "drawn", "held"), [(False, "betting", 2, 1), (True, "burn", 0, 0)]
)
def test_cards_drawn_with_no_shoe_loaded(stage, discard, phase, drawn, held):
    table = stage()
    table.draw("QS AH")
    table.do("load_shoe", discard=discard)
    assert (table.view.phase, table.view.cards_drawn, table.view.held) == (phase, drawn, held)


def test_a_shoe_dealt_far_past_its_cover_card_is_noticed(stage):
    table = stage(rules={"preset": "macau", "decks_per_shoe": 1}).start(seat1=10)
    table.draw("AH 2C " * 23)
    assert list(table.alerts) == ["cover_card_overdue"]
    table.draw("AH 2C " * 3)
    assert table.alerts["check_felt"].cause == "past_cover_card"


def test_a_shoe_that_runs_out_in_a_round_ends_with_it(stage):
    table = stage().start(seat1=10)
    assert "only to finish a round" in table.refusal("reshuffle")
    table.draw("7D 7C")
    table.do("reshuffle", **APPROVED)
    table.do("decide", seat=1, choice="surrender")
    assert table.view.phase == "no_shoe"


def test_a_babbling_shoe_leaves_the_record_bounded(stage):
    table = stage().start()
    for _ in range(2):
        size = table.table.record.journal.head.seq
        table.draw("AH " * (MOST_HELD + 1))
        for _ in range(50):
            table.signal(ShoeWarning("W0x01"))
    assert table.table.record.journal.head.seq == size
    assert table.alerts["check_felt"].cause == "too_many_held"

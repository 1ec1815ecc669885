from collections import Counter

from dealer_assist.game.cards import DECK
from dealer_assist.game.presets import house_rules
from hardware_sim.equipment.rig import Rig
from hardware_sim.faults import Fault
from hardware_sim.house import HouseRules
from hardware_sim.protocols.shufflers import frame

PENNSYLVANIA = HouseRules.from_json(house_rules().model_dump(mode="json"))


def shuffle(rig):
    rig.shuffler.start()
    rig.run(rig.shuffler.seconds)


def loaded(seed=1):
    rig = Rig(PENNSYLVANIA, seed)
    shuffle(rig)
    rig.change_shoe()
    return rig


def test_a_seed_gives_the_same_cards():
    assert loaded(1).shoe.cards == loaded(1).shoe.cards != loaded(2).shoe.cards


def test_both_batches_stay_whole_and_the_cover_card_lies_a_quarter_from_the_back():
    rig = loaded()
    for _ in range(4):
        while not rig.shoe.cover_card_next:
            rig.draw()
        assert 68 <= len(rig.shoe.cards) <= 88
        shuffle(rig)
        rig.change_shoe()
        assert Counter(rig.shoe.cards) == Counter(rig.shuffler.cards) == Counter(DECK * 6)


def test_the_shuffler_counts_what_is_really_inside():
    rig = loaded()
    shuffle(rig)
    rig.staged.add(Fault.SHORT_BATCH)
    rig.change_shoe()
    shuffle(rig)
    rig.tell_shuffler(frame("1,STATUS"))
    assert rig.shuffler_line.arrived() == frame("1,STATUS,READY,3,311,-")
    rig.reload_shuffler()
    shuffle(rig)
    assert rig.shuffler.counted == 312


def test_a_pulled_cable_cuts_its_message_short_and_loses_what_is_drawn_meanwhile():
    rig = loaded()
    rig.staged.add(Fault.CABLE_PULLED, after=1)
    first, cut, lost = rig.draw(), rig.draw(), rig.draw()
    whole, part = rig.shoe.line.arrived().split(b"\r\n")
    assert whole == f"[Manual Burn Cards]<Card:{first.card}>".encode()
    assert f"[Manual Burn Cards]<Card:{cut.card}>\r".encode().startswith(part)
    assert [each.clean for each in (first, cut, lost)] == [True, False, False]
    rig.run(10)
    assert rig.draw().card.encode() in rig.shoe.line.arrived()

import pytest
from hypothesis import given

from dealer_assist.game.presets import house_rules
from dealer_assist.game.rack_card import paytable, rules_in_words
from tests.dealer_assist.game.felt import any_rules


def words(rules):
    return " ".join(sentence for section in rules_in_words(rules).values() for sentence in section)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"decks_per_shoe": 1}, "from 1 deck of 52 cards, shuffled by hand"),
        ({"shuffle": "batches", "decks_per_shoe": 8}, "16 decks in all"),
        ({"shuffle": "continuous"}, "back into a shuffler after every round"),
        ({"cover_card": False}, "reshuffled before a round or a war that too few remain for"),
        ({"card_hours": 8}, "at least once in 8 hours"),
        ({"burn_new_shoe": 2}, "burns 2 cards from each new shoe"),
        ({"burn_new_dealer": 2}, "takes over the table burns 2 cards"),
        ({"burn_each_round": 1}, "burns 1 card before each round"),
        ({"surrender": False}, "There is no surrender"),
        ({"smallest_chip": 1}, "rounded up to a multiple of 1."),
        ({"war_burn": 0}, "No card is burned in a war"),
        ({"war_burn_at": "every_card"}, "burns 3 cards before every war card"),
        ({"war_burn_at": "players_and_dealer"}, "players' war cards, and 3 cards again before the dealer's"),
        (
            {"war_burn_at": "players_and_dealer", "war_order": "dealer_first"},
            "dealer's war card, and 3 cards again before the players'",
        ),
        ({"war_order": "dealer_first"}, "The dealer gets a second card face up, and then each player"),
        ({"second_tie": "pays_even"}, "A second tie wins 1 to 1"),
        ({"second_tie": "war_again"}, "adds another War Wager"),
        ({"second_tie": "war_again", "tie_on_war": True}, "No Tie Wager is taken on a repeated war"),
        ({"tie_odds": 11}, "wins 11 to 1"),
        ({"tie_on_war": True}, "a new Tie Wager on the war cards"),
        ({"tie_alone": True}, "with or without an Initial Wager"),
        ({"points": True, "starting_stack": 1500}, "starts with a stack of 1,500"),
        ({"session_rounds": 100_000}, "ends after 100,000 rounds."),
        ({"session_rounds": 20, "session_minutes": 2.5}, "20 rounds or 2.5 minutes, whichever comes first"),
    ],
)
def test_each_setting_is_said_when_it_is_set(settings, said):
    assert said in words(house_rules("macau", **settings))
    assert said not in words(house_rules("macau"))


@given(any_rules)
def test_the_card_offers_only_what_the_house_does(rules):
    lines = paytable(rules)
    assert ("Tie Wager" in words(rules)) == ("Tie Wager" in lines) == (rules.tie_odds > 0)
    assert ("who surrenders" in words(rules)) == ("Tie, surrender" in lines) == rules.surrender
    assert ("pays 2 to 1" in lines["War, tie again"]) == (rules.second_tie == "pays_double")
    assert ("A cover card" in words(rules)) == (rules.cover_card and rules.shuffle != "continuous")
    assert words(rules.model_copy(update={"preset": "another"})) == words(rules)

import pytest

from dealer_assist.game.presets import PRESETS, house_rules, rules_name
from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake

COLUMNS = (
    "decks_per_shoe shuffle second_tie tie_odds tie_on_war tie_alone war_burn_at war_order burn_new_shoe"
)
TABLE = {
    "pennsylvania": "6 batches pays_double 10 True False once players_first 1",
    "macau": "6 hand pays_double 10 False False once players_first 1",
    "south-dakota": "6 hand pays_double 10 False False players_and_dealer players_first 1",
    "even-money": "6 hand pays_even 10 False False once players_first 0",
    "tie-eleven": "6 continuous pays_even 11 False True once dealer_first 0",
    "home": "1 hand pays_even 0 False False once players_first 0",
}


def refusal(preset="pennsylvania", **settings):
    with pytest.raises(Mistake) as refused:
        house_rules(preset, **settings)
    return str(refused.value)


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset(preset):
    rules = house_rules(preset)
    assert [str(getattr(rules, setting)) for setting in COLUMNS.split()] == TABLE[preset].split()
    assert (rules.surrender, rules.war_burn, rules.burn_each_round) == (True, 3, 0)
    assert (str(rules.smallest_chip), rules.burn_new_dealer) == ("0.50", rules.burn_new_shoe)
    assert (rules.points, rules.session_rounds, rules.session_minutes) == (preset == "home", 0, 0)
    assert Rules.model_validate_json(rules.model_dump_json()) == rules


@pytest.mark.parametrize(
    ("settings", "named", "allowed"),
    [
        ({"shuffle": "continuous"}, 'shuffle = "continuous"', '"batches" or "hand"'),
        ({"decks_per_shoe": 5}, "decks_per_shoe = 5", "6 or 7 or 8"),
        ({"decks_per_shoe": 9}, "decks_per_shoe = 9", "6 or 7 or 8"),
        ({"shuffle": "hand", "decks_per_shoe": 7}, "decks_per_shoe = 7", "6 or 8"),
        ({"tie_odds": 0}, "tie_odds = 0", "10 or 11 or 12"),
        ({"tie_odds": 13}, "tie_odds = 13", "10 or 11 or 12"),
        ({"second_tie": "pays_even"}, 'second_tie = "pays_even"', '"pays_double"'),
        ({"second_tie": "war_again"}, 'second_tie = "war_again"', '"pays_double"'),
        ({"surrender": False}, "surrender = false", "true"),
        ({"war_burn": 1}, "war_burn = 1", "3"),
        ({"war_burn_at": "every_card"}, 'war_burn_at = "every_card"', '"once"'),
        ({"tie_alone": True}, "tie_alone = true", "false"),
        ({"card_hours": 0}, "card_hours = 0", "1 to 24"),
        ({"card_hours": 25}, "card_hours = 25", "1 to 24"),
    ],
)
def test_pennsylvania_names_the_setting_and_what_is_allowed(settings, named, allowed):
    message = refusal(**settings)
    assert message.startswith(f"{named} is outside the pennsylvania regulation, which allows {allowed}.")
    assert message.endswith("set enforce_regulation = false.")
    for lifted in (house_rules(enforce_regulation=False, **settings), house_rules("macau", **settings)):
        assert settings.items() <= lifted.model_dump().items()


@pytest.mark.parametrize("shuffle", ["batches", "hand"])
def test_twelve_decks_are_told_that_the_regulation_counts_both_batches(shuffle):
    message = refusal(decks_per_shoe=12, shuffle=shuffle)
    assert "12 to 16 decks is the total of both batches" in message
    assert "enforce_regulation = false" in message


@pytest.mark.parametrize(
    "settings",
    [{"decks_per_shoe": 7}, {"decks_per_shoe": 8, "shuffle": "hand"}, {"tie_odds": 12}, {"card_hours": 8}],
)
def test_pennsylvania_takes_what_its_regulation_allows(settings):
    assert settings.items() <= house_rules(**settings).model_dump().items()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"decks_per_shoe": 17}, "decks_per_shoe: should be less than or equal to 16"),
        ({"decks_per_shoe": 0}, "decks_per_shoe: should be greater than or equal to 1"),
        ({"decks_per_shoe": True}, "decks_per_shoe: should be a valid integer"),
        ({"tie_odds": "10"}, "tie_odds: should be a valid integer, with no quotes"),
        ({"surrender": "no"}, "surrender: should be a valid boolean, with no quotes"),
        ({"shuffle": "machine"}, "shuffle: should be 'batches', 'hand' or 'continuous'"),
        ({"smallest_chip": 0}, "smallest_chip: must be 0.01 or more"),
        ({"tie_ods": 10}, "unknown key 'tie_ods': did you mean tie_odds?"),
    ],
)
def test_no_house_may_set_nonsense(settings, message):
    assert refusal("macau", **settings) == message


def test_an_unknown_preset_names_the_nearest_or_all():
    assert refusal("macao") == "unknown preset 'macao': did you mean macau?"
    assert refusal("vegas").endswith(", ".join(sorted(TABLE)))


def test_a_rule_set_is_named_by_its_preset_and_its_changes():
    assert rules_name(house_rules("macau", tie_odds=10)) == "macau"
    changed = house_rules("macau", tie_odds=11, shuffle="continuous")
    assert rules_name(changed) == 'macau, with shuffle = "continuous", tie_odds = 11'

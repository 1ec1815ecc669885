import pytest

from dealer_assist.config import load_config, load_rules
from dealer_assist.game.chips import PENNSYLVANIA
from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.game.presets import house_rules, rules_name
from dealer_assist.mistakes import Mistake
from dealer_assist.settings.locales import known_currency, known_locale, usual_paper

WON = 'currency = "KRW"\ncash_report_level = 10000000'


@pytest.fixture
def load(tmp_path):
    def written(house="", chips="", table="", rules="", read=load_config):
        sections = {"table": f'id = "CW-01"\n{table}', "rules": f'preset = "macau"\n{rules}'}
        sections |= {"shoe": 'driver = "manual"', "house": house, "house.chips": chips}
        path = tmp_path / "table.toml"
        path.write_text("".join(f"[{name}]\n{text}\n" for name, text in sections.items()), encoding="utf-8")
        return read(path)

    return written


def test_an_empty_house_is_american(load):
    config = load()
    assert (config.house.notation, config.house.paper, config.house.chips) == (
        Notation(),
        "letter",
        PENNSYLVANIA,
    )
    assert (config.house.cash_report_level, config.table.cash_logging_level) == (
        Money(10_000_00),
        Money(3_000_00),
    )
    assert config.rules == house_rules("macau")


def test_what_a_house_leaves_out_follows_from_its_money(load):
    won = {"house": f'{WON}\nlocale = "ko_KR"', "chips": '1000 = "white"\n10000 = "yellow"'}
    config = load(**won, table="minimum = 10000\nmaximum = 1000000")
    assert (config.house.paper, config.table.cash_logging_level) == ("a4", Money(3_000_000_00))
    assert config.table.tie_minimum == config.rules.smallest_chip == Money(1_000_00)
    assert load(**won, read=load_rules) == config.rules
    assert rules_name(config.rules) == "macau"


def test_pennsylvanias_chips_lose_their_fractions_in_a_currency_with_none(load):
    rules = load(WON).rules
    assert (rules.chips.smallest, rules.smallest_chip, len(rules.chips.pieces)) == (
        Money(1_00),
        Money(1_00),
        9,
    )


@pytest.mark.parametrize(
    "chips",
    [
        '"2.50" = "pink"\n5 = "darkred"\n1000 = "#7a1fa2"',
        '1_000 = "#7A1FA2"\n2.5 = "Pink"\n"5.00" = "dark red"',
        "2.50 = 'pink'\n'5' = 'DarkRed'\n1000.00 = '#7a1fa2'",
    ],
)
def test_chips_as_people_write_them(load, chips):
    colours = {Money(1_000_00): "#7a1fa2", Money(5_00): "darkred", Money(2_50): "pink"}
    assert list(load(chips=chips).house.chips.colours.items()) == list(colours.items())


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ({"house": 'currency = "EUR"'}, "cash_report_level is missing: give the EUR"),
        ({"house": 'currency = "EURO"'}, "currency: unknown currency 'EURO': did you mean EUR"),
        ({"house": 'currency = "XXX"'}, "unknown currency 'XXX'"),
        ({"house": 'locale = "kr_KR"'}, "locale: unknown locale 'kr_KR': did you mean ko_KR"),
        ({"house": 'paper = "legal"'}, "paper: should be 'a4' or 'letter'"),
        ({"rules": 'currency = "EUR"'}, "currency belongs under [house]"),
        ({"chips": '5 = "red"\n25 = "Red"'}, "5 and 25 are both red"),
        ({"chips": '5 = "gray"\n25 = "grey"'}, "5 and 25 are both grey"),
        ({"chips": '5 = "white"\n25 = "#FFFFFF"'}, "5 and 25 are both #ffffff"),
        ({"chips": '5 = "red"\n"5.00" = "blue"'}, "lists 5 twice"),
        ({"chips": '5 = "purpel"'}, "unknown colour 'purpel' for 5: did you mean purple?"),
        ({"chips": "5 = 7"}, "unknown colour 7 for 5: give a name"),
        ({"chips": "red = 5"}, "'red' is no value. Write the value first"),
        ({"chips": '1.000 = "red"'}, "'1.000' is no value"),
        ({"chips": '1,000 = "red"'}, "with no comma"),
        ({"chips": '2 = "blue"\n2.50 = "pink"'}, '"2.50" in quotes'),
        ({"chips": '0 = "red"'}, "worth more than 0"),
        ({"house": WON, "chips": '"2.50" = "pink"'}, "KRW has no minor unit"),
        ({"chips": "\n".join(f'{2**n} = "#{n:06}"' for n in range(17))}, "16 is the most"),
        ({"chips": "\n".join(f'{999 - n} = "#{n:06}"' for n in range(5))}, "too many values"),
        ({"chips": '10 = "blue"\n25 = "green"', "table": "minimum = 15"}, "cannot pay the minimum of 15"),
        (
            {"chips": '1 = "white"\n5 = "red"'},
            "cannot pay the 2.50 that a surrender returns on the minimum of 5",
        ),
        ({"chips": '5 = "red"', "rules": "smallest_chip = 1"}, "cannot pay the 3 that a surrender returns"),
    ],
)
def test_a_wrong_house_is_refused_with_the_cause(load, written, said):
    with pytest.raises(Mistake) as refused:
        load(**written)
    assert said in str(refused.value)


@pytest.mark.parametrize("rules", ["smallest_chip = 1", "surrender = false"])
def test_chips_need_not_make_half_the_minimum_if_the_rules_say_so(load, rules):
    assert load(chips='1 = "white"\n5 = "red"', rules=rules).table.minimum == Money(5_00)


def test_a_tray_may_hold_several_coins(load):
    assert load(chips='"0.25" = "coin"\n"0.50" = "coin"\n5 = "red"').rules.smallest_chip == Money(25)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("won", "KRW"),
        ("KWR", "KRW"),
        ("euros", "EUR"),
        ("pound", "GBP"),
        ("peso", "PHP"),
        ("HK$", "HKD"),
        ("UDS", "USD"),
    ],
)
def test_the_nearest_currency_comes_first(written, meant):
    with pytest.raises(ValueError, match=f"did you mean {meant}"):
        known_currency(written)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("en_UK", "en_GB"),
        ("korean", "ko_KR"),
        ("jp_JP", "ja_JP"),
        ("KR", "ko_KR"),
        ("deDE", "de_DE"),
        ("ko_KO", "ko_KR"),
    ],
)
def test_the_nearest_locale_comes_first(written, meant):
    with pytest.raises(ValueError, match=f"did you mean {meant}"):
        known_locale(written)


@pytest.mark.parametrize(
    ("written", "locale", "paper"),
    [
        ("de-de", "de_DE", "a4"),
        ("en_PH.UTF-8", "en_PH", "letter"),
        ("zh_HK", "zh_HK", "a4"),
        ("ZH-HANT-MO", "zh_Hant_MO", "a4"),
        ("en", "en", "letter"),
        ("fr", "fr", "a4"),
    ],
)
def test_a_locale_as_people_write_it_and_its_paper(written, locale, paper):
    assert (known_locale(written), usual_paper(locale)) == (locale, paper)
    assert Notation("EUR", locale).spoken(Money(5_00)) == "5"

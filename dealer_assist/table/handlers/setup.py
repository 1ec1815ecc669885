"""Starting the table, and keeping its journaled rules, house and limits in step with table.toml."""

from importlib.metadata import version
from uuid import uuid4

from dealer_assist.config import Config
from dealer_assist.game.rules import Rules
from dealer_assist.journal.credentials import Credential
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.api.inputs import Resumed, Started
from dealer_assist.table.handlers.card_checks import check_cards
from dealer_assist.table.handlers.clock import clock_read
from dealer_assist.table.handlers.flow import doubt, end_shoe, put_cards_away
from dealer_assist.table.handlers.limits import follow_limits
from dealer_assist.table.handlers.locks import resume_locks
from dealer_assist.table.handlers.pins import hash_pin
from dealer_assist.table.handlers.wagers import trim_standing
from dealer_assist.table.model.batches import CardsRegistered, CardsRetired
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.chips import ChipsChanged
from dealer_assist.table.model.house import (
    House,
    HouseSet,
    JournalStarted,
    RecordingResumed,
    RulesAdopted,
    TableStarted,
)
from dealer_assist.table.model.play_events import SessionStarted
from dealer_assist.table.model.readiness import is_informal, why_held_cards_wait
from dealer_assist.table.model.staff import DealerSignedIn, StaffAdded
from dealer_assist.table.model.state import State
from dealer_assist.table.model.tray import TableOpened

PRACTICE_BADGE, PRACTICE_PIN = "floor", "0000"
_PRACTICE_COLOURS = ("red", "blue")


def start(change: Change, started: Started) -> None:
    config, house = change.status.config, change.state.house
    if not house.journal:
        change.emit(JournalStarted(uuid4().hex, config.table.id, config.table.practice))
        if config.table.practice:
            _open_for_practice(change)
    check_journal_is_for(change.state.house, config)
    change.emit(
        TableStarted(version("dealer-assist"), config.shoe.driver, config.shuffler.driver, started.last_entry)
    )
    clock_read(change, started.clock)
    resume_locks(change, started.last_entry)
    check_cards(change)
    if change.state.shoe.in_play or change.state.play.open_round:
        doubt(change, "restart")


def check_journal_is_for(house: House, config: Config) -> None:
    if house.table != config.table.id:
        raise Refusal(f"This is table {house.table}'s journal, not {config.table.id}'s: change id or data.")
    if house.practice != config.table.practice:
        was, wanted = ("practice", "live") if house.practice else ("live", "practice")
        raise Refusal(f"This is a {was} journal, for good: give a {wanted} table its own data folder.")


def _open_for_practice(change: Change) -> None:
    change.emit(StaffAdded(PRACTICE_BADGE, "Practice supervisor", "manager", has_pin=True))
    change.credentials.append(Credential(PRACTICE_BADGE, hash_pin(PRACTICE_PIN)))
    change.emit(StaffAdded("practice", "Practice dealer", "dealer", has_pin=False))
    change.emit(DealerSignedIn("practice"))
    change.emit(TableOpened({}, "practice"))


def resume(change: Change, resumed: Resumed) -> None:
    change.emit(RecordingResumed(resumed.cause))


def follow_config(change: Change) -> None:
    """Limits change between rounds, rules between shoes, and chips or currency at a closed table.

    Every amount in table.toml is meant in its own chips, so while those wait, so does all the rest.
    """
    config = change.status.config
    if not change.state.house.rule_sets or _may_adopt(change.state, config.rules):
        _adopt(change, config.rules)
    in_force = config.rules.has_money_of(change.state.rules)
    house, level = config.house, config.table.cash_logging_level
    settings = HouseSet(house.name, house.locale, house.paper, house.cash_report_level, level)
    if in_force and settings != change.state.house.settings:
        change.emit(settings)
    if not change.state.play.open_round:
        follow_limits(change, config.table if in_force else None)


def _may_adopt(state: State, rules: Rules) -> bool:
    """Rules wait for the shoe's end, and chips for the closer.

    A continuous shoe has no end and a game for points has no closer, so neither is waited for.
    """
    if state.play.open_round or rules == state.rules or why_held_cards_wait(state):
        return False
    if state.tray.open and not (is_informal(state) or rules.has_money_of(state.rules)):
        return False
    if rules.currency != state.rules.currency and state.calls.has_calls_left and not is_informal(state):
        # PAY 25 from a round in dollars must not be on the screen of a table that pays in euros.
        return False
    return not state.shoe.in_play or (state.rules.shuffle == "continuous" and not state.play.held)


def _adopt(change: Change, rules: Rules) -> None:
    if change.state.house.rule_sets and not rules.has_money_of(change.state.rules):
        change.emit(ChipsChanged(rules.currency, rules.chips, change.state.rules.currency))
    batches, count = change.state.batches, batches_needed(rules)
    other_cards = (len(batches.in_turn), batches.decks) != (count, rules.decks_per_shoe)
    if other_cards:
        put_cards_away(change)
    elif rules.shuffle != "continuous":
        end_shoe(change)
    change.emit(RulesAdopted(len(change.state.house.rule_sets) + 1, rules))
    if other_cards and change.state.house.practice:
        change.emit(CardsRegistered(_PRACTICE_COLOURS[:count], rules.decks_per_shoe))
    elif other_cards and batches.in_turn:
        change.emit(CardsRetired())
    if change.state.session.first_round:
        change.emit(SessionStarted())
    trim_standing(change)


def batches_needed(rules: Rules) -> int:
    return 2 if rules.shuffle == "batches" else 1


HANDLERS: Handlers = {Started: start, Resumed: resume}

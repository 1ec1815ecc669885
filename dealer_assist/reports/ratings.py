"""Rated players: the rounds that they were really dealt, their cash, their markers and their chips."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.reports.cash import BuyIn
from dealer_assist.reports.house import CashLevels, CashNotice, HouseTerms
from dealer_assist.reports.markers import Marker, MarkerActivity, Payment
from dealer_assist.reports.play import PlayTotals, tally
from dealer_assist.reports.settlements import Dealt, Hand
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.model.players import ChipsNoted


@dataclass(frozen=True, slots=True)
class Rating:
    """One player's gaming day in one currency. As everywhere in the books, its wins are the house's."""

    player: str
    currency: str
    levels: CashLevels
    play: PlayTotals
    cash: Money
    markers: Money
    markers_repaid: Money
    chips_in: Money
    chips_out: Money | None
    """None until it is given. 0 is a player who left with nothing."""
    sittings_are_whole: bool
    """Each began and ended in this day, with the chips left with noted."""

    @property
    def average_wager(self) -> Money | None:
        return self.play.average_wager

    @property
    def implied_win(self) -> Money | None:
        """All the chips that the player brought, bought or borrowed, less those repaid or taken away."""
        if self.chips_out is None or not self.sittings_are_whole:
            return None
        return self.chips_in + self.cash + self.markers - self.markers_repaid - self.chips_out

    @property
    def difference(self) -> Money | None:
        """Above zero, the player left with fewer chips than the cards say."""
        return None if self.implied_win is None else self.implied_win - self.play.win

    def cash_notice(self, logging_level: Money) -> CashNotice | None:
        """`logging_level` is for a journal that states none."""
        return self.levels.with_logging(logging_level).notice(self.cash)


@dataclass(slots=True)
class _Account:
    """What one player did, as it is gathered."""

    player: str
    rounds: list[Dealt] = field(default_factory=list)
    cash: Money = ZERO
    markers: list[Marker] = field(default_factory=list)
    repayments: list[Payment] = field(default_factory=list)
    chips: list[ChipsNoted] = field(default_factory=list)

    def rating(self, house: HouseTerms, first_sat: datetime | None) -> Rating:
        taken_away = [noted.chips_out for noted in self.chips if noted.chips_out is not None]
        return Rating(
            self.player,
            house.currency,
            house.levels,
            tally(self.rounds),
            self.cash,
            total(marker.amount for marker in self.markers),
            total(payment.amount for payment in self.repayments),
            total(noted.chips_in for noted in self.chips),
            total(taken_away) if taken_away else None,
            first_sat is not None and all(round.opened_at >= first_sat for round in self.rounds),
        )


def rate(
    house: HouseTerms,
    rounds: Iterable[Dealt],
    buy_ins: Iterable[BuyIn],
    credit: MarkerActivity,
    chips: Sequence[ChipsNoted],
    whole_sittings: Mapping[str, datetime],
) -> list[Rating]:
    accounts: dict[str, _Account] = {}

    def account(player: str) -> _Account:
        # A marker from an earlier day may have the player's number in another of its forms.
        return accounts.setdefault(code_key(player), _Account(player))

    for player, played in _rounds_by_player(rounds).items():
        account(player).rounds += played
    for player, cash in cash_by_player(buy_ins).items():
        account(player).cash += cash
    for noted in chips:
        account(noted.player).chips.append(noted)
    for marker in credit.markers:
        if not marker.voided:
            account(marker.player).markers.append(marker)
    for payment in credit.repayments:
        account(payment.player).repayments.append(payment)
    return ranked(each.rating(house, whole_sittings.get(key)) for key, each in accounts.items())


def ranked(ratings: Iterable[Rating]) -> list[Rating]:
    return sorted(ratings, key=lambda rating: (rating.currency, -rating.play.expected, rating.player))


def cash_by_player(buy_ins: Iterable[BuyIn]) -> dict[str, Money]:
    """Of buy-ins in one currency."""
    cash: dict[str, Money] = {}
    for each in buy_ins:
        if each.player and not each.voided:
            cash[each.player] = cash.get(each.player, ZERO) + each.amount
    return cash


def _rounds_by_player(rounds: Iterable[Dealt]) -> dict[str, list[Dealt]]:
    played: dict[str, list[Dealt]] = defaultdict(list)
    for round in rounds:
        seats: dict[str, list[Hand]] = defaultdict(list)
        for hand in round.hands:
            if hand.player:
                seats[hand.player].append(_own(hand))
        for player, hands in seats.items():
            played[player].append(round.with_hands(tuple(hands)))
    return played


def _own(hand: Hand) -> Hand:
    return hand._replace(for_dealer=0, net_for_dealer=0, forfeit_for_dealer=0) if hand.for_dealer else hand

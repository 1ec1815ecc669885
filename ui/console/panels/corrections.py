"""The page on which the dealer makes the screen look like the felt, and each fix that it offers."""

from collections.abc import Callable
from functools import partial

from dealer_assist.game.cards import Card
from dealer_assist.table.api import commands
from dealer_assist.table.api.view import RoundView, View
from ui.console import keypad_map
from ui.console.page import Key, Page
from ui.console.panel_stack import PanelStack
from ui.console.panels.draft import NO_AMOUNT, Draft, Next
from ui.console.panels.draft_steps import (
    PickBurns,
    PickCard,
    PickSeat,
    Step,
    ask_decision,
    touch_drafted_seat,
)
from ui.console.panels.entry import AskCard, Choice
from ui.console.panels.equipment import equipment_keys
from ui.console.panels.preview import Confirm, felt_changed
from ui.situation import has_amount, open_round, wager_at, why_not_correctable
from ui.widgets.keypad import BACK

Guide = Callable[[Draft], None]
"""Asks what one kind of fix needs to know, and adds that fix to the draft."""


def open_corrections(stack: PanelStack, round_: RoundView | None = None) -> None:
    """With no round named it always opens, since it also leads to the shoe and to cards between rounds."""
    if round_ and (why := why_not_correctable(stack.view, round_)):
        stack.refuse(why)
        return
    stack.home()
    stack.open(_Correcting(Draft(stack, _go_on, round_)))


def quick_draft(stack: PanelStack) -> Draft:
    """For a fix begun at a seat or an alert. It goes straight to its preview, where more can be added."""
    return Draft(stack, _go_on)


def _go_on(draft: Draft, to: Next) -> None:
    stack = draft.stack
    on_the_page = any(isinstance(panel, _Correcting) and panel.draft is draft for panel in stack.panels)
    to = to or ("page" if on_the_page else "preview")
    stack.home()
    if to == "page" or draft.fixes:
        stack.open(_Correcting(draft))
    if to == "preview" and draft.fixes:
        _preview(draft)


def _preview(draft: Draft) -> None:
    stack = draft.stack

    def without_amounts() -> None:
        draft.set_wagers(dict.fromkeys(added, NO_AMOUNT))
        _preview(draft)

    changes = draft.scene().changes.items()
    added = [seat for seat, (was, now) in changes if now and has_amount(now) and not was]
    mid_deal = added and draft.round is open_round(stack.view)
    later = (
        Key("No amount yet", without_amounts, keypad_map.NO_AMOUNT, "the floor signs for it later")
        if mid_deal
        else None
    )
    more = Key("Fix more", stack.back, "9", "in this correction")
    stack.open(Confirm(stack, draft.correction(), draft.reason, more=more, without_floor=later))


class _Correcting(Step):
    """The keypad's 1 to 9 are the seats here, as between rounds, so the other keys take 00 to 07."""

    def page(self) -> Page:
        draft, stack, round_ = self.draft, self.stack, self.draft.round
        no_round = why_not_correctable(stack.view, round_)
        unfinished, final = _unfinished(draft), draft.only_amounts
        first = None if round_ and round_.number > 1 else "There is none."
        cards = partial(Choice, stack, "What happened to the card?", partial(_card_keys, draft))
        gear = partial(Choice, stack, "What is needed?", partial(equipment_keys, stack))
        top = [
            Key(
                "Misread card",
                partial(misread_card, draft),
                "01",
                "differs from the felt",
                refusal=no_round or final,
            ),
            Key("Other cards", lambda: stack.open(cards()), "02", "missed, exposed, burns", refusal=final),
            Key("Seat skipped", partial(_seat_skipped, draft), "03", "wager, but no card", refusal=no_round),
            Key(
                "Wrong decision",
                partial(wrong_decision, draft),
                "04",
                "war or surrender",
                refusal=no_round or final,
            ),
        ]
        bottom = [
            Key("Cancel", stack.home, "00", "change nothing"),
            Key(
                "Shoe or shuffler", lambda: stack.open(gear()), "05", "or a damaged card", refusal=unfinished
            ),
            Key("Round before", self._go_back, "06", refusal=unfinished or first),
            Key(
                "Void round",
                partial(malfunction, draft),
                "07",
                "malfunction",
                "grave",
                unfinished or no_round,
            ),
        ]
        nothing = None if draft.fixes else "Touch a seat or a card that differs from the felt first."
        return Page(
            draft.refusal or self._prompt(),
            top,
            bottom,
            main=Key("Preview", partial(_preview, draft), refusal=nothing or draft.refusal),
            corner=[Key("Undo", draft.undo, BACK)] if draft.fixes else None,
            unseen=[self._seat_key(each.seat) for each in stack.view.seats],
            on_felt=self._touch,
            on_tie_spot=self._touch_tie_spot,
        )

    def follow(self, before: View) -> None:
        if felt_changed(before, self.stack.view):
            self.draft.lay_out()

    def _prompt(self) -> str:
        if self.draft.fixes:
            return "Does anything else differ from the felt? If not, touch Preview."
        round_ = self.draft.round
        if round_ and (why := why_not_correctable(self.stack.view, round_)):
            return why
        task = self.draft.only_amounts or "Touch each seat that differs from the felt."
        return f"Round {round_.number}. {task}" if round_ else "What happened?"

    def _seat_key(self, seat: int) -> Key:
        amounts = bool(self.draft.round and not self.draft.round.seats_only)
        hold = partial(self._touch_tie_spot, seat) if amounts else None
        return Key(f"Seat {seat}", partial(self._touch, seat, None), str(seat), counts=amounts, hold=hold)

    def _touch(self, seat: int | None, draw: int | None) -> None:
        if self._refuses_the_round():
            return
        if seat:
            touch_drafted_seat(self.draft, seat)
        elif self.draft.only_amounts:
            self.stack.say(self.draft.only_amounts)
        elif any(each.draw == draw and each.face != "down" for each in self.draft.draws) and draw:
            _ask_card(self.draft, draw)

    def _touch_tie_spot(self, seat: int) -> None:
        if self._refuses_the_round():
            return
        if switched := self.draft.with_tie_switched(seat):
            self.draft.set_wagers({seat: switched})
        else:
            touch_drafted_seat(self.draft, seat, "tie" if self.draft.wager(seat) else "initial")

    def _refuses_the_round(self) -> bool:
        round_ = self.draft.round
        if why := round_ and why_not_correctable(self.stack.view, round_):
            self.stack.refuse(why)
        return bool(why)

    def _go_back(self) -> None:
        if round_ := self.draft.round:
            recall = commands.Recall(round=round_.number - 1)
            self.stack.send(recall, lambda report: open_corrections(self.stack, report.recall))


def _unfinished(draft: Draft) -> str | None:
    return "Confirm or cancel the fixes on the screen first." if draft.fixes else None


def _card_keys(draft: Draft) -> list[Key]:
    unfinished = _unfinished(draft)
    listed: tuple[tuple[str, str, Guide, str | None], ...] = (
        ("Missed", "or two stuck together", missed_card, None),
        ("No card", "nothing left the shoe", no_card, None),
        ("Was the cover card", "", _was_cover_card, None),
        ("Exposed", "or face up in the shoe", exposed_card, None),
        ("To an empty seat", "no wager there", _card_to_empty_seat, None),
        ("Wrong burns", "too few or too many", wrong_burns, None),
        ("Drawn early", "and not exposed", _drawn_early, unfinished),
        ("Several face up", "void and reshuffle", _several_face_up, unfinished),
    )
    return [Key(label, partial(guide, draft), note=note, refusal=why) for label, note, guide, why in listed]


# Seats


def _seat_skipped(draft: Draft) -> None:
    def skip(seat: int) -> None:
        draft.add("Seat skipped in the deal", commands.SkipSeat(seat=seat))

    seats = [
        hand.seat for hand in (draft.round.hands if draft.round else ()) if wager_at(draft.round, hand.seat)
    ]
    draft.stack.open(PickSeat(draft, "Touch the seat that had a wager and got no card.", seats, skip))


def wrong_decision(draft: Draft) -> None:
    # Other fixes can bring a tie to light, whose decision then belongs to the same correction.
    round_ = draft.laid_out
    seats = [each.seat for each in (round_.hands if round_ else ()) if each.decision or each.may_decide]
    draft.stack.open(
        PickSeat(draft, "Touch the seat whose decision is wrong.", seats, partial(ask_decision, draft))
    )


# Cards


def misread_card(draft: Draft) -> None:
    prompt = "Touch the card that differs from the felt."
    draft.stack.open(PickCard(draft, prompt, partial(_ask_card, draft), lambda draw: draw.face != "down"))


def _ask_card(draft: Draft, draw: int) -> None:
    def change(card: Card) -> None:
        draft.add("Card misread", commands.ChangeCard(draw=draw, card=card))

    draft.stack.open(AskCard(draft.stack, "What is on the felt?", change))


def missed_card(draft: Draft) -> None:
    def insert(before: int | None, card: Card | None) -> None:
        draft.add("Card missed by the shoe", commands.InsertCard(before=before, card=card))

    def ask(before: int | None) -> None:
        burn = Key("It was a burn", partial(insert, before, None))
        draft.stack.open(AskCard(draft.stack, "Which card was missed?", partial(insert, before), burn))

    prompt = "Touch the card that came out just after the missed one."
    draft.stack.open(PickCard(draft, prompt, ask, main=Key("It came last", partial(ask, None))))


def no_card(draft: Draft) -> None:
    _one_card(draft, "Touch the card that never left the shoe.", commands.RemoveCard, "Read with no card")


def _was_cover_card(draft: Draft) -> None:
    remove = partial(commands.RemoveCard, cover_card=True)
    _one_card(draft, "Touch the card that was the cover card.", remove, "Cover card read as a card")


def exposed_card(draft: Draft) -> None:
    prompt = "Draw it, if it is still in the shoe. Then touch the exposed card, to burn it."
    _one_card(draft, prompt, commands.DiscardCard, "Card exposed or found face up")


def _card_to_empty_seat(draft: Draft) -> None:
    prompt = "Touch the card that went to a seat with no wager, to burn it."
    _one_card(draft, prompt, commands.DiscardCard, "Card dealt to a seat with no wager")


def burn_held_cards(draft: Draft) -> None:
    held = draft.stack.view.held_cards[: commands.MOST_FIXES]
    draft.add("Cards with no place in a round", *(commands.DiscardCard(draw=card.draw) for card in held))


def wrong_burns(draft: Draft) -> None:
    def mark(burned: tuple[int, ...]) -> None:
        draft.add("Wrong number of cards burned", commands.CorrectBurns(burned=burned))

    draft.stack.open(PickBurns(draft, mark))


def _drawn_early(draft: Draft) -> None:
    """The table holds such a card by itself, so all that is left is to say that the felt agrees."""
    draft.stack.finish(commands.ConfirmFelt())
    draft.stack.say("Keep it face down. It is the next card.")


def _one_card(draft: Draft, prompt: str, fix: Callable[..., commands.Correction], reason: str) -> None:
    draft.stack.open(PickCard(draft, prompt, lambda draw: draft.add(reason, fix(draw=draw))))


# The whole round


def malfunction(draft: Draft) -> None:
    _void(draft, "Malfunction")


def _several_face_up(draft: Draft) -> None:
    def end_the_shoe() -> None:
        if "cover_card" not in draft.stack.view.refusals:
            draft.stack.send(commands.CoverCard())

    _void(draft, "Several cards face up in the shoe", end_the_shoe)


def _void(draft: Draft, reason: str, afterwards: Callable[[], object] | None = None) -> None:
    void = commands.VoidRound(round=draft.round.number if draft.round else None)
    draft.stack.open(Confirm(draft.stack, void, reason, afterwards=afterwards))

import pytest

from tests.dealer_assist.reports.books import (
    APPROVED,
    DEALERS_PIN,
    FLOAT,
    FLOOR,
    chips,
    count,
    deal,
    live_table,
)
from tests.staged import Staged
from tests.ui.reports.texts import FORMULA, MARKUP, NOT_LATIN


@pytest.fixture(scope="session")
def worked(tmp_path_factory):
    """A table that is still running after a day of awkward names, in which the second dealer was 40 short."""
    table = live_table(
        lambda **sections: Staged(tmp_path_factory.mktemp("worked"), **sections),
        dealers=(("@ann", MARKUP), ("bo", NOT_LATIN), ("cy", FORMULA)),
    )
    table.do("rate_player", seats=[1], player="+7")
    table.do("buy_in", seat=1, amount=3_500)
    deal(table.start(seat1=(25, 5), seat2=10), "3H 2D QC")
    for amount in (1_000, 4_000):
        table.do("fill", chips=chips(amount), approver=FLOOR)
    table.do("void_slip", slip="fill", number=1, reason=MARKUP, dealer_pin=DEALERS_PIN, approver=FLOOR)
    count(table, FLOAT + 540)
    table.do("sign_in", badge="bo", pin=DEALERS_PIN)
    deal(table, "KS 9C 4D")
    table.do("correct_wager", seat=2, initial=20, reason=FORMULA, approver=FLOOR)
    table.do("credit", chips=chips(200), dealer_pin=DEALERS_PIN, approver=FLOOR)
    count(table, FLOAT + 260)
    table.do("sign_in", badge="cy", pin=DEALERS_PIN)
    deal(table, "5S 8H JD")
    table.do("void_round", **APPROVED)
    table.do("cover_card")
    table.do("check_batch", approver=FLOOR)
    table.draw("AS")
    table.do("finish_check")
    count(table, FLOAT + 260, "close_table")
    yield table
    table.stop()

"""Charts, reports across tables, and surveillance's concerns."""

from datetime import UTC, datetime, timedelta
from random import Random

from pypdf import PdfReader

from dealer_assist.game.money import ZERO, Money
from dealer_assist.protection.facts import Concern, LateChange, RoundRef
from dealer_assist.reports.books import Books
from dealer_assist.reports.seat_rounds import seat_rounds
from tests.dealer_assist.reports.books import APPROVED
from tests.ui.pit.sitting import deal
from ui.pit.books.survey import finding_of

NOON = datetime(2030, 3, 1, 12, tzinfo=UTC)


def test_the_win_axis_has_distinct_labels_before_any_round(casino):
    casino.table()
    person = casino.sit()
    person.open_table()
    plot = person.main_screen.table.charts.lines["win"].getViewWidget()
    plot.grab()
    axis = plot.getAxis("left")
    (spacing, values), *_ = axis.tickValues(*axis.range, axis.height())
    labels = axis.tickStrings(values, 1, spacing)
    assert len(set(labels)) == len(labels) > 1


def test_one_round_is_charted_against_its_own_time_of_day(casino):
    table = casino.table()
    deal(table, "KH 2S")
    person = casino.sit()
    person.open_table()
    lines = person.main_screen.table.charts.lines
    person.until(lambda: len(lines["win"].getData()[0]))
    for line in (lines["win"], lines["pace"]):
        start, end = line.getViewWidget().getAxis("bottom").range
        assert start <= lines["win"].getData()[0][0] < end < start + 3600


def test_the_charts_follow_the_day_and_a_players_cash_adds_up_across_tables(casino, tmp_path):
    tables = [
        casino.table("CW-01"),
        casino.table("CW-02", table={"cash_logging_level": 2_500}),
        casino.table("CW-03", practice=True),
    ]
    for table in tables:
        table.do("rate_player", seats=[1], player="<u>77")
        table.do("buy_in", seat=1, amount=6000)
    for cards in ("2H KS", "3D QC", "AH 9S"):
        deal(tables[0], cards)
        tables[0].now += timedelta(seconds=1)
    person = casino.sit()
    person.open_table()
    lines = person.main_screen.table.charts.lines
    person.until(lambda: len(lines["win"].getData()[1]))
    assert list(lines["win"].getData()[1]) == [25, 50, 25]
    assert list(lines["pace"].getData()[1]) == [3600, 3600]
    low, theoretical, high = (lines[name].getData()[1][-1] for name in ("low", "theoretical", "high"))
    assert low < 0 < theoretical < high

    person.click("Reports")
    person.click("Players")
    report_view = person.main_screen.reports.report_view
    person.until(lambda: "Ratings and cash" in report_view.toPlainText())
    for words in ("<u>77", "CW-01, CW-02", "12,000.00\nReport", "Log from 2,500", "1 practice table (CW-03)"):
        assert words in report_view.toPlainText()
    person.click("Save PDF…")
    person.save_as(tmp_path / "players.pdf")
    person.awaits("Saved")
    assert "12,000.00" in PdfReader(tmp_path / "players.pdf").pages[0].extract_text()
    person.until(
        lambda: any("12,000: 6,000 at CW-01, 6,000 at CW-02" in alert.text for alert in person.alerts)
    )


def test_wagers_raised_only_on_winners_are_a_concern_with_its_rounds_to_review(casino):
    table, chance = casino.table(), Random(1)
    for _ in range(24):
        table.do("wager", seat=1, initial=25)
        deal(table, " ".join(chance.choice(ranks) + chance.choice("CDHS") for ranks in ("9TJKA", "2345678")))
        table.do("correct_wager", seat=1, initial=100, **APPROVED)
    person = casino.sit()
    person.until(lambda: "late_changes" in [alert.code for alert in person.alerts])
    assert not table.view.alerts
    place = [alert.code for alert in person.alerts].index("late_changes")
    concern = person.alerts[place]
    person.pick(person.main_screen.alerts.list, place)
    person.awaits(f"{concern.text} To review: 24 rounds")
    person.main_screen.session.acknowledge(concern.key)
    person.until(lambda: person.alerts[-1].acknowledged and person.alerts[-1].key == concern.key)


def test_a_concern_is_one_alert_as_it_grows_and_a_new_one_on_the_next_date():
    def key(*hours, subject="player 7"):
        rounds = tuple(
            RoundRef(at=NOON + timedelta(hours=hour), table=f"CW-{hour}", number=hour) for hour in hours
        )
        return finding_of(Concern("late_changes", subject, f"{len(rounds)} changes", rounds)).alert.key

    assert key(1) == key(1, 2) == key(2, 3)
    assert len({key(1), key(1, 13), key(1, subject="player 8")}) == 3


def test_each_seat_is_credited_with_its_own_late_changes_and_corrections(casino):
    table = casino.table(wagers={"seat1": 25, "seat2": 10})
    deal(table, "KH 2S 9D")
    table.do("correct_wager", seat=1, initial=100, **APPROVED)
    deal(table, "3H 4S 8D")
    table.do("change_card", draw=table.draw_of("4S"), card="AS", **APPROVED)
    deal(table, "5H 6S TD")
    table.do("void_round", **APPROVED)
    days = {entry.day for entry in table.entries("round_settled")}
    seats = seat_rounds(Books.of(table.table.record.journal), days)
    assert [(seat.net.cents // 100, seat.late, seat.correction_gain) for seat in seats] == [
        (100, LateChange(Money(75_00), ZERO, Money(75_00)), None),
        (-10, None, None),
        (-100, None, ZERO),
        (10, None, Money(20_00)),
        (0, None, Money(100_00)),
        (0, None, Money(10_00)),
    ]

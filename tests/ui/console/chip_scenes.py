"""States of a console whose chips are seen, for the screenshots and the tests."""

from dealer_assist.table.api.signals import ChipTrust, LinkStatus


def a_table_that_sees_its_chips(dealer):
    dealer.sees((25, 5), 110, 35, 65, None, (50, 10), 15)
    dealer.do("wager", seat=3, initial=40)
    dealer.do("chips_seen", seat=7, initial=None)
    yield "seen"
    dealer.draw("KH QC 4S")
    dealer.do("chips_seen", seat=1, initial=125)
    dealer.do("chips_seen", seat=5, initial=25)
    yield "late-bet"
    dealer.draw("AD JH 3C 9S")
    dealer.sees((25, 5), 110, 35, 65, None, (50, 10), 15)
    dealer.draw("KH QC 4S AD JH 3C 9S")
    dealer.sees(25, 110, 35, 65, None, (50, 10), 15)
    for seat, paid in ((1, 25), (2, 135), (4, 50)):
        dealer.do("chips_seen", seat=seat, paid=paid)
    yield "mispay"
    dealer.touch_seat(4)
    dealer.do("chips_seen", seat=4, initial=130)
    dealer.signal(ChipTrust(trusted=False))
    yield "seen-on-the-pad"


def chips_seen_in_won(dealer):
    top = 20_000_000
    dealer.sees((top, top), 50_000, top, (150_000, 10_000), (top, 2_000_000), 10_000, 1_236_000, top, top)
    dealer.do("wager", seat=9, initial=top)
    dealer.draw("9H KC AS")
    dealer.do("chips_seen", seat=3, initial=2 * top)
    dealer.do("chips_seen", seat=4, tie=1_000_000)
    dealer.draw("QD 9D 6S TD AC KD 9S")
    for seat, paid in ((1, 11 * top), (2, 60_000), (5, top // 2), (7, 1_000_000), (8, top + 1_000_000)):
        dealer.do("chips_seen", seat=seat, paid=paid)
    for camera in ("camera", "chip_cameras"):
        dealer.signal(LinkStatus(camera, online=False))
    yield "won-mispay"
    dealer.do("all_to_war")
    dealer.draw("2C 2D 2H AS 3C 8C")
    dealer.do("chips_seen", seat=1, paid=2 * top)
    yield "won-war-mispay"

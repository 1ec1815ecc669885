"""Work for `apart.camera_process`. OpenCV is imported only there, inside each function."""

import time

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from drivers.camera.expectation import Expectation, ExpectedCard
from hardware_sim.stacks import ChipStack
from hardware_sim.video.overhead import calibration
from hardware_sim.video.scene import Lying, Scene


def scene(felt):
    """Such as "1=KH 0=5C w1=9S", where seat 0 is the dealer's."""
    words = [word.split("=") for word in felt.split()]
    cards = tuple(Lying(Card(card), (int(where[-1]), int(where[0] == "w"))) for where, card in words)
    seats = sorted({card.lies[0] for card in cards if card.lies[0]})
    return Scene(cards, tuple(ChipStack(seat, "initial", (25_00,)) for seat in seats))


def _film(felt, seats):
    import cv2

    from hardware_sim.video.film import Film

    cv2.setNumThreads(1)
    film = Film(seats, seed=1)
    film.show(scene(felt), -10)
    return film


def photographs(felts, seats=7):
    """A JPEG of each felt with its cards at rest, and no hand over it."""
    from drivers.camera.looking import jpeg

    return [jpeg(_film(felt, seats).frame(0), 1920) for felt in felts]


def record(path, frames, rate):
    import cv2

    video, picture = (
        cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (1920, 1080)),
        _film("", 7).frame(0),
    )
    for _ in range(frames):
        video.write(picture)
    video.release()


def time_whole_table(felt, seats, times):
    """Reads every area afresh each time. Gives the last marks, and the seconds that each look took."""
    from drivers.camera.calibration import Calibration, spots_of
    from drivers.camera.health import PictureHealth
    from drivers.camera.looking import Looker, thumbnail
    from drivers.camera.recogniser import Recogniser
    from drivers.camera.verification import Verifier

    film, looker = _film(felt, seats), Looker(Recogniser(), Calibration(**calibration(seats)))
    verifier, health, seconds = Verifier(), PictureHealth(), []
    verifier.expect(_expected(felt), 0)
    for look in range(1, times + 1):
        frame, began = film.frame(0), time.process_time()
        health.trouble(thumbnail(frame, 20), look)
        verifier.see(looker.look(frame, spots_of(seats)), look)
        verdict = verifier.verdict(look)
        seconds.append(time.process_time() - began)
    return [card.mark for card in verdict.cards], seconds


def _upset(name, picture):
    import cv2
    import numpy as np

    def knocked(across, down, degrees):
        turn = cv2.getRotationMatrix2D((960, 540), degrees, 1) + np.array([[0, 0, across], [0, 0, down]])
        return cv2.warpAffine(picture, turn, (1920, 1080), borderMode=cv2.BORDER_REFLECT)

    return {
        "nudged": lambda: knocked(18, -12, 0.4),
        "knocked a little further than it follows": lambda: knocked(45, 20, 0),
        "knocked one seat along": lambda: knocked(200, 0, 2),
        "a little out of focus": lambda: cv2.GaussianBlur(picture, (0, 0), 2.5),
        "far out of focus": lambda: cv2.GaussianBlur(picture, (0, 0), 9),
        "under a cloth": lambda: picture[::-1] // 16 + np.array([120, 130, 150], np.uint8),
        "dimmed": lambda: picture // 2,
        "half hidden": lambda: cv2.rectangle(picture, (0, 0), (500, 1080), (200, 200, 200), -1),
    }[name]()


def _expected(felt):
    places = [
        Place("seat" if seat else "dealer", deal, seat or None)
        for seat, deal in (c.lies for c in scene(felt).cards)
    ]
    cards = tuple(ExpectedCard(n, places[n], lying.card) for n, lying in enumerate(scene(felt).cards))
    return Expectation(1, cards, settled=False)


def check_through(upset, data):
    """The camera is upset while the table is off. Gives its trouble, the marks, and its later trouble."""
    from dealer_assist.table.api.signals import FeltVerdict, LinkStatus
    from dealer_assist.table.storage.stills import Stills
    from drivers.camera.calibration import Calibration
    from drivers.camera.capture import Frame
    from drivers.camera.driver import CameraDriver

    def started():
        driver = CameraDriver(Stills(data, days=1), data)
        driver.calibrate(Calibration(**calibration(7)))
        return driver

    def trouble():
        return [each.trouble for each in signals if isinstance(each, LinkStatus)][-1]

    felt = "3=KH 4=2S 5=7D 0=5C"
    started().see(Frame(_film("", 7).frame(0), 0), 0)
    driver, picture = started(), _film(felt, 7).frame(0)
    driver.expect(_expected(felt), 0)
    spoilt = _upset(upset, picture.copy())
    signals = [each for now in (0.5, 1, 1.5, 2, 4) for each in driver.see(Frame(spoilt, now), now)]
    meanwhile = trouble()
    marks = {card.mark for each in signals if isinstance(each, FeltVerdict) for card in each.cards}
    signals += driver.see(Frame(picture, 6), 6)
    return meanwhile, marks, trouble()


def finds_paper(thickness):
    """In a card's outline of that thickness on green, or with -1 in a blank card."""
    import cv2
    import numpy as np

    from drivers.camera.card_shapes import holds_a_card

    area = np.full((184, 176, 3), (60, 110, 20), np.uint8)
    return holds_a_card(cv2.rectangle(area, (44, 30, 88, 122), (240, 240, 240), thickness), 122)


def read_in_a_mirror(felt):
    from drivers.camera.calibration import Calibration
    from drivers.camera.looking import Looker
    from drivers.camera.recogniser import Recogniser

    marked = calibration(7)
    marked["areas"] = [each | {"left": 1920 - each["left"] - each["width"]} for each in marked["areas"]]
    looker = Looker(Recogniser(), Calibration(**marked))
    look = looker.look(_film(felt, 7).frame(0)[:, ::-1].copy())
    return looker.is_mirrored, [each.code for each in look]


def deal_with_no_shoe(*arguments):
    from tests.drivers.camera import no_shoe

    return no_shoe.deal(*arguments)


def deal(*arguments):
    from tests.drivers.camera import filmed

    return filmed.deal(*arguments)

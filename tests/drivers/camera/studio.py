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
    places = [
        Place("seat" if seat else "dealer", deal, seat or None)
        for seat, deal in (c.lies for c in scene(felt).cards)
    ]
    cards = tuple(ExpectedCard(n, places[n], lying.card) for n, lying in enumerate(scene(felt).cards))
    verifier.expect(Expectation(1, cards, settled=False), 0)
    for look in range(1, times + 1):
        frame, began = film.frame(0), time.process_time()
        health.trouble(thumbnail(frame, 20), look)
        verifier.see(looker.look(frame, spots_of(seats)), look)
        verdict = verifier.verdict(look)
        seconds.append(time.process_time() - began)
    return [card.mark for card in verdict.cards], seconds


def deal(*arguments):
    from tests.drivers.camera import filmed

    return filmed.deal(*arguments)

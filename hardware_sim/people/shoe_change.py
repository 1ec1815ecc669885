"""The dealer's work between shoes: minding the shuffler, and putting the next cards in."""

from hardware_sim.equipment.rig import Rig
from hardware_sim.faults import Fault
from hardware_sim.people.screen import Confused, DealerScreen

_SHUFFLER_HEARD_SECONDS = 10


def next_batch(screen: DealerScreen) -> str | None:
    batch = screen.view["next_batch"]
    return batch["status"] if batch else None


def tend_shuffler(rig: Rig, screen: DealerScreen) -> None:
    """Calls the floor to a batch that is held, and sets it shuffling again."""
    if next_batch(screen) == "held":
        screen.with_floor("clear_batch", "Cards checked, to be shuffled again")
        rig.reload_shuffler()
    elif _told_to_load_again(rig, screen):
        rig.reload_shuffler()


def _told_to_load_again(rig: Rig, screen: DealerScreen) -> bool:
    """The table missed the start of a shuffle, or a red lamp came straight back on."""
    stopped = rig.shuffler.state == ("FAULT" if rig.shuffler_driver == "lamp" else "READY")
    return stopped and next_batch(screen) == "unshuffled" and screen.alert("shuffler_waiting") is not None


def await_shuffle(rig: Rig, screen: DealerScreen) -> None:
    """Returns once the next batch may go in the shoe."""
    if rig.shuffler_driver is None:
        return
    if rig.shuffler_driver == "manual":
        screen.expect("the shuffler to finish", lambda: rig.shuffler.shuffled, rig.shuffler.seconds + 5)
        return
    for _ in range(10):
        screen.expect(
            "the next batch to be shuffled",
            lambda: (
                next_batch(screen) in ("shuffled", "held")
                or screen.view["phase"] != "no_shoe"
                or _told_to_load_again(rig, screen)
            ),
            rig.shuffler.seconds + 60,
        )
        if screen.view["phase"] != "no_shoe":
            raise Confused("A shoe was loaded, and not by the dealer.")
        if next_batch(screen) == "shuffled":
            if not rig.shuffler.shuffled or rig.mislaid:
                raise Confused("The table passed a batch that is short, or has not been shuffled.")
            return
        tend_shuffler(rig, screen)
    raise Confused("The table holds the next batch, however often it is shuffled.")


def change_shoe(rig: Rig, screen: DealerScreen, key_first: bool, may_forget: bool = False) -> None:
    """A dealer may touch Load and then swap the cards, swap them first, or forget Load."""
    watched = rig.shuffler_driver in ("serial", "lamp")
    if watched and not rig.shuffler.shuffled and screen.tries("load_shoe"):
        raise Confused("The table loaded a batch that had not finished its shuffle.")
    await_shuffle(rig, screen)
    if key_first:
        screen.do("load_shoe", discard=True)
    rig.change_shoe()
    if not key_first:
        cycle = rig.shuffler.cycle
        screen.wait(0.6)
        if rig.shuffler.cycle < cycle:
            _vouch_for_the_shoe(screen)
        elif may_forget and not screen.view["held"] and rig.staged.strikes(Fault.LOAD_FORGOTTEN):
            return
        screen.do("load_shoe", discard=True)


def _vouch_for_the_shoe(screen: DealerScreen) -> None:
    """The shuffler lost power as the batches were swapped, so the table cannot tell which one is inside."""
    screen.wait(_SHUFFLER_HEARD_SECONDS)
    if next_batch(screen) == "held":
        screen.with_floor("clear_batch", "It had left the shuffler")
    if next_batch(screen) != "shuffled":
        screen.with_floor("hand_shuffle", "Seen to finish its shuffle")

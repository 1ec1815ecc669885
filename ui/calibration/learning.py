"""Learning how a denomination looks from the stacks on the felt, and when to refuse. Imports no Qt."""

from collections.abc import Collection, Mapping

from dealer_assist.config import Config, camera_name
from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from drivers.camera.chips import words
from drivers.camera.chips.colours import Palette
from drivers.camera.chips.findings import low_cameras, too_alike
from drivers.camera.chips.readings import Reading
from drivers.camera.chips.setup import CameraSetup, ChipSetup, ChipSpot, Example

FEWEST_CHIPS, _MOST_CHIPS = 4, 40
"""That a camera learns a denomination from."""


def where_to_show(setup: ChipSetup, config: Config) -> list[ChipSpot]:
    """The two ends of each camera's row of seats, where the light differs most."""
    spots = set()
    for camera in low_cameras(setup, config):
        marked = sorted(mark.spot for mark in camera.spots)
        row = [spot for spot in marked if spot.kind == "initial"] or marked
        spots |= {row[0], row[-1]}
    return sorted(spots)


def learnt(
    setup: ChipSetup, value: Money, readings: Mapping[int, Mapping[ChipSpot, Reading]], config: Config
) -> ChipSetup:
    """By every low camera, or else by none: it raises Mistake."""
    for camera in low_cameras(setup, config):
        setup = setup.with_camera(_learnt_by(camera, value, readings[camera.number].values(), config))
    return setup


def _learnt_by(
    camera: CameraSetup, value: Money, readings: Collection[Reading], config: Config
) -> CameraSetup:
    stacks = [stack.layers for reading in readings for stack in reading.stacks if stack.count]
    layers = tuple(layer for stack in stacks for layer in stack)
    name, chip = camera_name(camera.number), words.chip(value, config)
    if not any(reading.stacks for reading in readings):
        raise Mistake(f"{name} sees no stack on its spots. Put the {chip} there first.")
    if len(layers) < FEWEST_CHIPS:
        raise Mistake(
            f"{name} can count {len(layers)} chips on its spots, and needs {FEWEST_CHIPS} to learn "
            f"the {chip}. Square the stacks up, or add one nearer to it, and take your hands away."
        )
    others = camera.current_examples(config.rules.chips)
    others.pop(value, None)
    known = {each: example.layers for each, example in others.items()}
    whole, *each_stack = (
        {one for one, other in Palette(known | {value: shown}).look_alikes() if other == value}
        for shown in (layers, *stacks)
    )
    twins = set.intersection(*each_stack)
    if not twins and (strays := set.union(*each_stack)):
        raise Mistake(f"One stack looks like the {words.chip(min(strays), config)}: leave only the {chip}.")
    if twins := twins or whole:
        raise Mistake(
            f"{too_alike(value, min(twins), camera.number, config)} So it is refused. If other chips were "
            f"shown for the {words.chip(min(twins), config)}, touch its key and show it again. Otherwise "
            "light the felt more evenly, or take one of the two out of play."
        )
    # Each chip is set against the rest alone, since a stray would always match itself.
    if not all(Palette({value: layers[:n] + layers[n + 1 :]}).name([one]) for n, one in enumerate(layers)):
        raise Mistake(
            f"{name} sees chips of more than one colour, or glare: leave only the {chip}, squared up."
        )
    # Spread over all the stacks, however many there are.
    kept = layers[:: -(-len(layers) // _MOST_CHIPS)]
    others[value] = Example(value=value, colour=config.rules.chips.colours[value], layers=kept)
    return camera.model_copy(update={"examples": tuple(others[each] for each in sorted(others))})

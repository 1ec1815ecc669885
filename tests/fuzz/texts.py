"""Targets for what is typed, and for the lines that programs pass."""

import json
from contextlib import suppress
from decimal import Decimal

from pydantic import TypeAdapter, ValidationError

from dealer_assist.game.cards import DECK, Card
from dealer_assist.game.chips import PENNSYLVANIA, worth
from dealer_assist.game.money import Money
from dealer_assist.game.notation import PLAIN
from dealer_assist.pit.address import PitAddress
from dealer_assist.table.api.commands import parse_command, read_command
from dealer_assist.table.api.fields import Chips
from drivers.camera.messages import BRIEFING, OPENING, SIGNALS
from drivers.camera.preview_messages import PREVIEW, REQUEST
from drivers.link_log import last_logged
from drivers.port import PortAddress
from tests.fuzz import seeds
from tests.fuzz.target import as_text, target, unless_refused

CHIPS = TypeAdapter(Chips)


def _unless_invalid(parse, given):
    """For parsers that promise a ValueError, which pydantic's own error is."""
    with suppress(ValueError):
        return parse(given)


@target(lambda: [b"25", b"-12.50", b" 0.5 ", b"999999999999999.99", b"1e3", b"1,250"])
def money(data):
    if (amount := _unless_invalid(Money.parse, as_text(data))) is not None:
        assert (
            Decimal(str(amount)) == Decimal(as_text(data)) == Decimal(PLAIN.spoken(amount).replace(",", ""))
        )
        assert Money.parse(str(amount)) == amount
        assert worth(PENNSYLVANIA.cut(abs(amount))) == abs(amount)


@target(lambda: [b"AS", b"10h", b" td ", b"1S"])
def card(data):
    if read := _unless_invalid(Card, as_text(data)):
        assert read in DECK
        assert Card(read) == read


@target(lambda: [b'{"25": 100, "2.50": 4, "0.25": 0}', b'{"5": 1, "5.0": 2}'])
def chips(data):
    if counted := _unless_invalid(CHIPS.validate_json, data):
        assert worth(counted).cents == sum(Decimal(chip) * 100 * n for chip, n in json.loads(data).items())
        assert CHIPS.validate_json(CHIPS.dump_json(counted)) == counted


@target(lambda: [line for script in seeds.scripts() for line in script.splitlines()])
def command(data):
    """What the record keeps of a command is the same command, less its PINs."""
    # A question for the pit is not kept itself: the command in it is read, and that is kept.
    if (read := unless_refused(parse_command, data)) and read.do != "ask_pit":
        kept = json.loads(json.dumps(read.described()))
        assert not {"approver", "pin", "dealer_pin"} & kept.keys()
        pin = {"pin": "0000"} if getattr(read, "pin", None) else {}
        assert json.dumps(read_command(kept | pin).described()) == json.dumps(kept)


@target(seeds.pit_urls, longest=200)
def pit_url(data):
    """It is only parsed. What is shown of it has no password, wherever the password was put."""
    if address := unless_refused(PitAddress.parse, as_text(data)):
        shown = repr(address)
        assert address.file or not PitAddress.parse(shown).has_password
        assert not address.signed_in("someone else", None).has_password
    before, _, after = as_text(data).partition("|")
    if address := unless_refused(PitAddress.parse, f"postgresql://cw01:{before}SECRET{after}@pit-db/casino"):
        assert "SECRET" not in repr(address) or "SECRET" in as_text(data)


@target(lambda: [b"/dev/ttyUSB0", b"socket://bridge:4001", b"rfc2217://[::1]:23?timeout=2"], longest=300)
def port_name(data):
    """It is only parsed. Some of pyserial's schemes and options would log every card."""
    if address := unless_refused(PortAddress, "shoe", as_text(data), 9600):
        assert "://" not in address.url or address.url.lower().startswith(("socket://", "rfc2217://"))


@target(lambda: [b"12:00 INFO The shoe is online.\n12:01 WARNING The shoe is offline. Check its cable.\n"])
def link_log(data):
    """Whatever a log holds, its last word on a device is what counts."""
    status = last_logged("shoe", f"{as_text(data)}\n12:02 WARNING The shoe is offline. Plug it in.\n")
    assert (status.online, status.trouble) == (False, "Plug it in.")


@target(seeds.camera_messages)
def camera_message(data):
    for shape in (OPENING, BRIEFING, SIGNALS, REQUEST, PREVIEW):
        try:
            message = shape.validate_json(data)
        except ValidationError:
            continue
        line = shape.dump_json(message)
        assert b"\n" not in line
        assert shape.dump_json(shape.validate_json(line)) == line

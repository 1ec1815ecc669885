"""Targets for what is typed, and for the lines that programs pass."""

import json
import re
import sys
from contextlib import redirect_stdout
from datetime import UTC, date, timedelta
from decimal import Decimal
from io import StringIO
from unittest.mock import patch

from pydantic import TypeAdapter, ValidationError
from PySide6.QtWidgets import QLineEdit

from dealer_assist.config import load_config
from dealer_assist.game.cards import DECK, Card
from dealer_assist.game.chips import PENNSYLVANIA, worth
from dealer_assist.game.money import Money
from dealer_assist.game.notation import PLAIN, Notation, smallest_unit
from dealer_assist.pit.address import PitAddress
from dealer_assist.table.api.commands import parse_command, read_command
from dealer_assist.table.api.fields import Chips
from drivers.camera.messages import BRIEFING, OPENING, SIGNALS
from drivers.camera.preview_messages import PREVIEW, REQUEST
from drivers.link_log import last_logged
from drivers.port import PortAddress
from tests.fuzz import seeds
from tests.fuzz.target import application, as_text, scratch, target, unless_invalid, unless_refused
from ui.cli.init import init
from ui.cli.new_house import NewHouse
from ui.cli.options import hide_passwords, url_as_typed
from ui.pit.parts.form import number_in, time_in
from ui.typed_amounts import read_amount
from ui.typed_days import parse_day

CHIPS = TypeAdapter(Chips)
_TYPED = "25", "12,50", "$1,250.5", "1.000,50 €", "₩25,000", "CHF 1’250.00", "1 000", "12,34,567", ".5"
_HOUSES = "USD en_US", "EUR de_DE", "EUR fr_FR", "CHF de_CH", "INR en_IN", "KRW ko_KR", "EGP ar_EG"
_NOTATIONS = [Notation(*house.split()) for house in _HOUSES]


@target(lambda: [b"25", b"-12.50", b" 0.5 ", b"999999999999999.99", b"1e3", b"1,250"])
def money(data):
    if (amount := unless_invalid(Money.parse, as_text(data))) is not None:
        assert (
            Decimal(str(amount)) == Decimal(as_text(data)) == Decimal(PLAIN.spoken(amount).replace(",", ""))
        )
        assert Money.parse(str(amount)) == amount
        assert worth(PENNSYLVANIA.cut(abs(amount))) == abs(amount)


@target(lambda: [each.encode() for each in _TYPED], longest=60)
def typed_amount(data):
    """In any house, an amount has just the figures that were typed, and reads back as we write it."""
    typed = as_text(data)
    for notation in _NOTATIONS:
        if (amount := unless_refused(read_amount, typed, notation)) is not None:
            figures = re.sub("[^0-9]", "", typed)
            assert amount.cents in (int(figures), int(figures) * 10, int(figures) * 100)
            assert typed.strip() != figures or amount.cents == int(figures) * 100
            assert not amount.cents % smallest_unit(notation.currency).cents
            for write in (notation.spoken, notation.priced, notation.booked):
                assert read_amount(write(amount), notation) == amount


@target(lambda: [b"2030-03-01", b" Today", b"20300301", b"21.30", b"2030-03-01 21:30+01:00", b"1,250"], 5_000)
def typed_search(data):
    """A day, a time and a number, as the pit screen's fields take them."""
    typed, today = as_text(data), date(2030, 3, 1)
    if day := unless_refused(parse_day, typed, "The day", today):
        assert parse_day(str(day), "The day", today) == day
        assert day - timedelta(days=366) < day + timedelta(days=366)
    application()
    field = QLineEdit(data.decode(errors="replace"))
    if (number := unless_refused(number_in, field, 10**9)) is not None:
        assert 1 <= number == int(field.text().replace(",", "").strip()) <= 10**9
    if time := unless_refused(time_in, field):
        assert time.astimezone(UTC) == time


@target(lambda: ["Süd # 1|eur|de-DE|A4|2.000".encode(), b"Den|||letter|", b"|KRW|||10,000,000"], longest=120)
def new_house(data):
    """What `init` is told of a house is what its table.toml then says."""
    names = "name", "currency", "locale", "paper", "cash_report_level"
    typed = dict(zip(names, as_text(data).split("|"), strict=False))
    options = {name: typed.get(name) or None for name in names}
    if house := unless_refused(lambda: NewHouse.of(**options)):
        (path := scratch() / "table.toml").unlink(missing_ok=True)
        with redirect_stdout(StringIO()):
            init(path, **options)
        assert load_config(path).house.model_dump() == house.config.model_dump()


@target(lambda: [b"AS", b"10h", b" td ", b"1S"])
def card(data):
    if read := unless_invalid(Card, as_text(data)):
        assert read in DECK
        assert Card(read) == read


@target(lambda: [b'{"25": 100, "2.50": 4, "0.25": 0}', b'{"5": 1, "5.0": 2}'])
def chips(data):
    if counted := unless_invalid(CHIPS.validate_json, data):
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


@target(seeds.pit_urls, longest=200)
def command_line(data):
    """A URL's password is taken out of the arguments, and the option still gets the URL as it was typed."""
    before, _, after = as_text(data).replace("SECRET", "").partition("|")
    for url in (
        f"postgresql://cw01:{before}SECRET{after}@pit-db",
        f"postgres://{before}?password={after}SECRET",
    ):
        with patch.object(sys, "argv", [url, f"--pit={url}"]), patch.dict("ui.cli.options._as_typed"):
            hide_passwords()
            assert "SECRET" not in " ".join(sys.argv)
            assert url_as_typed(sys.argv[0]) == url_as_typed(sys.argv[1].removeprefix("--pit=")) == url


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

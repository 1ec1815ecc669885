"""Good input for the fuzzer to start from, made by the simulator and by a real table where they can."""

import io
import json
from datetime import UTC, datetime
from functools import cache
from unittest.mock import patch

from PIL import Image

from dealer_assist.config import load_config
from dealer_assist.game.cards import DECK
from dealer_assist.game.chips import PENNSYLVANIA
from dealer_assist.journal.schema import metadata
from dealer_assist.table.api.commands import parse_command
from dealer_assist.table.api.inputs import Request, Tick
from dealer_assist.table.api.signals import CardVerdict, FeltVerdict, LinkStatus
from drivers.camera.chips.setup import ChipSetup
from drivers.camera.chips.trust import with_trust
from drivers.camera.expectation import expectation_of
from drivers.camera.messages import BRIEFING, SIGNALS, Briefing, SeatAlert
from drivers.camera.preview_messages import PREVIEW, REQUEST, Preview
from drivers.camera.preview_messages import Request as PreviewRequest
from drivers.shoe.barcode_map import SHIPPED
from hardware_sim.protocols.shoes import SHOES, AngelEyeEncoder
from tests.fuzz.target import scratch
from tests.staged import Staged, write_config

_NOW = datetime(2030, 3, 1, 17, tzinfo=UTC)
_WAR = """wager seat=1 initial=25 tie="5.00" for_dealer=1; wager seat=2 initial=10.5; deal
    card card="7D"; card card="KS"; card card="7C"; decide seat=1 choice="war" tie=5
    burn count=3; card card="AS"; card card="4D"; confirm_felt"""
_ROUND = 'wager seat=1 initial=25; deal; card card="9H"; card card="2C"'
_SCRIPTS = (
    f'{_WAR}; correct_decision seat=1 choice="surrender" tie=0 round=1 reason="misheard"; recall round=1',
    f'{_ROUND}; correct_wager seat=2 initial=10 tie=0 preview=true; change_card draw=2 card="3S" reason="x"',
    f'{_ROUND}; insert_card before=2 card="5D" reason="x"; remove_card draw=2 cover_card=false reason="x"',
    f'{_ROUND}; correct_burns burned=[1,2] reason="x"; void_round reason="misdeal" cards_drawn=3',
    'chips_seen seat=1 initial=25 tie="some" war=null; move_wager seat=1 to=2; undo_wager',
    "rebet; clear_wagers",
    f'{_ROUND}; calls_done; correct fixes=[{{"do":"skip_seat","seat":1}}] reason="x" paid={{"1":"felt"}}',
    'wager seat=1 initial=25; deal; undo; all_to_war; skip_seat seat=1; discard_card draw=1 reason="x"',
    'rate_player seats=[3] player="7001234" chips_in=50; correct_chips seat=3 chips_in=75; set_clock',
    'rate_player seats=[3] player="8"; marker seat=3 amount=500; repay_marker number=1 amount=100',
    'pass_marker number=1; new_session; name_seat seat=1 name="Zoë"; count_tray chips={"100":7}',
    'change_pin badge="floor" pin="590318"; enable_staff badge="floor"; hand_shuffle reason="x"',
    'rule_on_cards ruling="play_on" reason="x"; clear_batch reason="x"; reshuffle',
    'fill chips={"25":20}; credit chips={"2.50":4}; void_slip slip="fill" number=1 reason="x"',
    'buy_in seat=1 amount=3000; void_buy_in seat=1 reason="x"; enter_drop amount="100.00" day="2030-03-01"',
    'set_limits minimum=10 maximum=200 at="2030-03-01T18:00:00Z"; rate_player seats=[1] player="7"',
    'add_staff badge="d2" name="Zoë" role="dealer" pin="1234"; sign_in badge="d2"; disable_staff badge="d2"',
    _ROUND + '; ask_pit command={"do":"void_round","reason":"x"}; answer_dealer question=1 approve=true',
    'pause reason="x"; resume; acknowledge code="cash_logging" text="x"; call_floor on=true',
    'cover_card; register_cards colours=["red","blue"]; check_batch colour="red"; finish_check abandon=true',
    'damaged_card card="4S"; replace_card card="4S"; close_table chips={"100":7}; open_table chips={"5":1}',
    'deal approver={"badge":"floor","pin":"0000"}; seats_only on=true; load_shoe discard=true',
)


def scripts():
    return [b"\n".join(map(_command, script.replace("\n", ";").split(";"))) for script in _SCRIPTS]


def pit_requests():
    asked = ('pause reason="x"', 'set_limits minimum=10 at="2030-03-01T18:00:00Z"', 'fill chips={"5":1}')
    return map(_command, asked)


def _command(words):
    verb, *fields = words.split()
    pairs = (field.split("=") for field in fields)
    return json.dumps({"do": verb} | {name: json.loads(value) for name, value in pairs}).encode()


def _staged(name):
    (folder := scratch() / name).mkdir()
    return Staged(folder, shoe={"driver": "beetek"}).start()


@cache
def open_table():
    staged = _staged("open")
    staged.stop()
    return staged


@cache
def played_table():
    """Stopped, with a snapshot part of the way through its record."""
    staged = _staged("played")
    for number, script in enumerate(scripts()):
        for line in script.splitlines():
            staged.signal(Request(parse_command(line), "floor", "hash"))
        if staged.table.state.play.open_round:
            staged.signal(Request(parse_command(_command('void_round reason="x"')), "floor"))
        if number == len(_SCRIPTS) - 3:
            with patch("dealer_assist.table.storage.record.SNAPSHOT_EVERY", 1):
                staged.signal(Tick())
    staged.rows = list(staged.table.record.journal.rows())
    staged.stop()
    return staged


def entries():
    return list({row.kind: row.body.encode() for row in played_table().rows}.values())


@cache
def cells():
    return [(table.name.encode(), cell.name.encode()) for table in metadata.sorted_tables for cell in table.c]


def damages():
    return [b"%b %b 1 text 7" % cell for cell in cells()]


def shoe(name):
    says = SHOES[name]()
    every_kind = [says.start_up(), says.card(DECK[8]), says.unread(), says.warning(), says.cover_card()]
    if isinstance(says, AngelEyeEncoder):
        every_kind += [says.withheld(), says.value(DECK[0])]
    return [
        b"".join(every_kind),
        says.card(DECK[1]) + says.card(DECK[51]),
        b"[Game]<Alarm:E5 Extra King><Game>",
    ]


def shuffler_replies():
    return [
        b"1,ID,model,serial,416\n2,STATUS,LOADED,1,0,-\n3,OK\n4,STATUS,SHUFFLING,2,17,-\n5,STATUS,READY,2,312,-",
        b"1,ID,m,s,312\n2,STATUS,LOADED,1,0,-\n3,ERR,BUSY\n\n4,ID,m,s,52\n5,STATUS,FAULT,43,118,JAM",
    ]


def lamps():
    return [bytes(lines | 8 << 2 for lines in (0, 1, 0, 2, 3, 1) for _ in range(7))]


def configurations():
    return [
        b'[table]\nid = "CW-01"\ndata = "data"\nminimum = 5\nmaximum = "500.00"\nquiet_seconds = 2.5\n'
        b'day_starts = "06:00"\npractice = false\n[rules]\npreset = "pennsylvania"\ndecks_per_shoe = 6\n'
        b'[shoe]\ndriver = "beetek"\nport = "/dev/ttyUSB0"\nbaud = 9600\n'
        b'[shuffler]\ndriver = "lamp"\nport = "rfc2217://bridge:4001"\n[pit]\nurl = "sqlite:///pit.sqlite"\n',
        b'[table]\nid = "Den"\ntimezone = "Asia/Macau"\n[rules]\npreset = "home"\nsmallest_chip = "0.50"\n',
        b'[table]\nid = "2"\n[rules]\npreset = "macau"\nsecond_tie = "war_again"\ntie_odds = 11\n'
        b'[shoe]\ndriver = "barcode"\nport = "COM3"\nmap = "suit-digit"\n[camera]\nsource = "felt.mp4"\n',
        b'[table]\nid = "3"\n[rules]\npreset = "macau"\n[shoe]\ndriver = "camera"\n[camera]\nsource = 0\n'
        b'[shuffler]\ndriver = "manual"\n[[chip_cameras]]\nsource = 1\nstill_days = 7\n[sound]\nvolume = 50\n'
        b'[house]\nname = "Sud"\nlogo = "logo.png"\ncurrency = "EUR"\nlocale = "de_DE"\npaper = "a4"\n'
        b'cash_report_level = 2000\n[house.chips]\n"0.50" = "coin"\n1 = "white"\n5 = "red"\n25 = "#10a040"\n',
    ]


def barcode_maps():
    plain = SHIPPED["suit-digit"].read_bytes()
    from_excel = b'\xef\xbb\xbfOur cards;\r\n%b="0999";Cover\r\n' % plain.replace(b",", b";")
    return [plain, from_excel, plain.partition(b"\n")[2].replace(b",", b"\t")]


def calibrations():
    box = {"left": 10, "top": 20, "width": 200, "height": 300}
    areas = [{"seat": 1, "war": False, **box}, {"seat": None, "war": True, **box}]
    return [json.dumps({"width": 640, "height": 480, "card_height": 120, "areas": areas}).encode()]


def labels():
    return [
        b"file,cards,source,overlap\na.jpg,AS 10h,ours,yes\nb.jpg,,ours,no\n",
        '\ufeffDecks;\r\nCards;File\r\n"K♠, 2♦";a.jpg\r\n'.encode(),
    ]


def chip_labels():
    return [
        b'file,chips,view\na.jpg,red*2 green,side\nb.jpg,"1,000*2,red",\n',
        "\ufeffChips;File\r\nRed × 3;a.jpg\r\n".encode(),
    ]


def staff_lists():
    return [
        b'badge,name,role\n0042,Ann Lee,dealer\n";7001234?","Doe, Jane",Floor supervisor\n',
        '\ufeffStaff;\r\nFull name;Role;Badge no\r\nZoë;manager;="0107"\r\nZoë;Manager;\'0107\r\n'.encode(),
    ]


def chip_setups():
    marks = [
        {"seat": 1, "kind": "initial", "x": 400, "y": 500, "chip_width": 110},
        {"seat": 1, "kind": "paid", "x": 600, "y": 450, "chip_width": 100},
    ]
    examples = [
        {"value": "5.00", "colour": "red", "layers": [[40, 60, 40, 90, 0, 0, 45]]},
        {"value": "25.00", "colour": "green", "layers": [[50, -40, 20, 90, 0, 0, 55]]},
    ]
    low = {"number": 1, "width": 1280, "height": 720, "spots": marks, "felt": "AAAA", "examples": examples}
    overhead = {"number": 0, "width": 1280, "height": 720, "spots": marks[:1], "moved": False}
    setup = ChipSetup.model_validate({"cameras": [overhead, low]})
    config = filmed_config()
    trusted = with_trust(setup, config.cameras, config.rules.chips, config.rules.currency, _NOW)
    return [trusted.model_dump_json().encode()]


def drafts():
    return [b'{"cards": %b, "chips": %b}' % (calibrations()[0], chip_setups()[0])]


def chip_trials():
    at, asked = _NOW.isoformat(), {"seat": 1, "spot": "initial", "stacks": [["5.00", "25.00"]]}
    difference = {"at": at, "spot": [1, "tie"], "asked": "5.00", "read": {"1": "25.00"}, "counted": None}
    trial = {
        "began": at,
        "scope": {"digests": {}, "cameras": [1], "spots": [[1, "initial"]], "values": ["5.00", "25.00"]},
        "asked": [asked],
        "results": [{"asked": asked, "read_by": [1], "why": None}],
        "differences": [difference],
        "earlier": [{"began": at, "verdict": "slips", "stacks": 3, "differences": []}],
    }
    return [json.dumps(trial).encode()]


@cache
def filmed_config():
    (folder := scratch() / "filmed").mkdir()
    return load_config(write_config(folder, camera={"source": 0}, chip_cameras=[{"source": 1}]))


def photos():
    modes = {"JPEG": "RGB", "PNG": "RGBA", "WEBP": "RGB", "BMP": "P", "TIFF": "I;16"}
    turned = Image.Exif()
    turned[0x0112] = 6
    for kind, mode in modes.items():
        Image.new(mode, (4, 3)).save(file := io.BytesIO(), kind, exif=turned)
        yield file.getvalue()


def pit_urls():
    return [
        b"postgresql://cw01:word@pit-db:5432/casino?sslmode=verify-full&sslrootcert=~/ca.pem",
        b"postgres://[::1]/casino?user=cw01&password=word&passfile=a",
        b"sqlite:///pit.sqlite",
        b"a:/?|%40#",
    ]


def camera_messages():
    expected = expectation_of(played_table().view)
    marks = tuple(CardVerdict(dealt.draw, dealt.place, dealt.card, "unsure") for dealt in expected.cards)
    verdict = FeltVerdict(1, marks, "Seat 1 has no card.", {"do": "skip_seat", "seat": 1}, "still.jpg")
    return [
        b'{"given": 0, "folder": "/table", "data": "/table/data", "still_days": 30}',
        BRIEFING.dump_json(Briefing(expected, PENNSYLVANIA, (SeatAlert(1, 1, "paid"),))),
        SIGNALS.dump_json([LinkStatus("camera", True), verdict]),
        REQUEST.dump_json(PreviewRequest(1, taps=((9, 9),))),
        PREVIEW.dump_json(Preview(None, "AAAA", (640, 480), ((1, False, "AS"),))),
    ]

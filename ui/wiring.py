"""Builds a running table from its configuration. Nothing else puts the parts together."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path
from tempfile import gettempdir

from dealer_assist.config import CALIBRATION, CHIP_SETUP, Config
from dealer_assist.journal.watch import JournalWatch
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.shipping.table_side import Shipping
from dealer_assist.private_files import make_private, private
from dealer_assist.table.api import signals
from dealer_assist.table.api.inputs import StorageLost, Tick
from dealer_assist.table.api.view import Report
from dealer_assist.table.loop import Loop
from dealer_assist.table.storage import stills
from dealer_assist.table.table import Table, open_table
from drivers.camera import calibration
from drivers.camera.table_side import CameraLink
from drivers.devices import Devices
from drivers.link_log import LOG_NAME
from ui.memory import give_back_large_blocks

log = logging.getLogger(__name__)

LOG_BYTES = 1_000_000
OLD_LOGS = 5
_CARDS = (signals.CardRead, signals.CardUnread, signals.CardWithheld, signals.CoverCardOut)


@contextmanager
def running_table(config: Config, listener: Callable[[Report], None]) -> Iterator[Loop]:
    """`listener` hears every report on the writer's thread, beginning with the starting view.

    Raises Mistake on leaving, if cards are unrecorded or the journal's files are lost.
    """

    def hear(report: Report) -> None:
        devices.order(table.order)
        listener(report)

    def hear_late(reports: Sequence[Report]) -> None:
        views = [report.view for report in reports if report.view]
        if shipping:
            shipping.hear(views)
        if camera and views:
            camera.hear(views[-1])

    give_back_large_blocks()
    # Built first, so that a wrong port or map is refused before anything is written.
    devices = Devices(config, lambda signal: loop.report(signal))
    with open_table(config, datetime.now(UTC)) as table, _logging_to(config.data / LOG_NAME):
        make_private(_other_files(config.data))
        loop = Loop(table, hear, hear_late)
        shipping = Shipping(config, table, loop.report) if config.pit else None
        camera = CameraLink(config, loop.report) if config.cameras else None
        watch = JournalWatch(
            table.record.journal, lambda cause: loop.report(StorageLost(cause)), _rescue_folders(config)
        )
        # The shipper stops after the writer, so that it takes the last entry with it.
        with watch, shipping or nullcontext(), loop, ExitStack() as at_the_end:
            # A tick tries the disk once more for any card that is waiting.
            at_the_end.callback(loop.report, Tick())
            with devices, camera or nullcontext():
                yield loop
        _check_all_is_recorded(table, watch.trouble)


def _other_files(data: Path) -> list[Path]:
    """Ours, besides the journal's own. An earlier version left their modes to the umask."""
    names = (f"{LOG_NAME}*", f"{CALIBRATION}*", f"{CHIP_SETUP}*", calibration.LOCK_NAME, stills.FOLDER)
    return [path for name in (*names, f"{stills.FOLDER}/*") for path in data.glob(name)]


def _rescue_folders(config: Config) -> list[Path]:
    """Folders that may outlive the data folder."""
    folders = [config.data.parent, config.path.parent]
    for find in (Path.home, gettempdir):
        with suppress(RuntimeError, OSError):
            folders.append(Path(find()))
    return [folder for folder in dict.fromkeys(folders) if folder != config.data]


def _check_all_is_recorded(table: Table, loss: str | None) -> None:
    waiting = table.unrecorded
    cards = sum(isinstance(given, _CARDS) for given in waiting)
    if any(isinstance(given, signals.MessagesLost) for given in waiting):
        unrecorded = f"{cards:,} or more cards"
    elif cards:
        unrecorded = f"{cards:,} card{'s' * (cards > 1)}"
    elif loss:
        raise Mistake(loss)
    else:
        return
    said = f"The table stopped with {unrecorded} unrecorded: have the floor check the felt."
    log.error("%s", said)
    raise Mistake(f"{said} {loss or table.status.storage_failure}")


class _PrivateLog(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        return open(self.baseFilename, "a", encoding="utf-8", opener=private)

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk raises an alert already, and a traceback on standard error could block the writer."""


@contextmanager
def _logging_to(path: Path) -> Iterator[None]:
    try:
        file = _PrivateLog(path, maxBytes=LOG_BYTES, backupCount=OLD_LOGS)
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # The log is lost along with the data folder, so word of that goes to standard error too.
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.CRITICAL)
    root = logging.getLogger()
    root.setLevel(logging.INFO)
    with ExitStack() as undo:
        for handler in (file, terminal):
            undo.callback(_close, handler)
            root.addHandler(handler)
        yield


def _close(handler: logging.Handler) -> None:
    logging.getLogger().removeHandler(handler)
    # On a full disk, closing fails to write the last lines.
    with suppress(OSError):
        handler.close()

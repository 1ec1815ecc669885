"""Whether a running table trusts its chip cameras. An end of trust is saved, and so outlasts a restart."""

import logging

from dealer_assist.config import OVERHEAD, Config, camera_name, load_config
from dealer_assist.game.chips import ChipSet
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.signals import ChipTrust
from drivers.camera.calibration import FollowedFile
from drivers.camera.chips.setup import CHIP_SETUP_FILE, ChipSetup, save_setup
from drivers.camera.chips.trust import why_untrusted, with_trust_ended
from drivers.camera.messages import Upset

log = logging.getLogger(__name__)

_WAITING = "The chip cameras passed chips test with a table.toml that the table has yet to take up."


class KeptTrust:
    def __init__(self, config: Config) -> None:
        self.trust = ChipTrust(False)
        self._config, self._file = config, FollowedFile(CHIP_SETUP_FILE, config.data)
        self._setup, self._is_saved = ChipSetup(), True
        self._money: tuple[ChipSet, str] | None = None

    def follow(self, chips: ChipSet, currency: str) -> None:
        """Takes up a new chips.json or a change of the house's chips, and tries again a save that failed."""
        if self._has_changed() or (chips, currency) != self._money or not self._is_saved:
            self._money = chips, currency
            self._judge()

    def upset(self, number: int, how: Upset) -> None:
        self._has_changed()
        if how == "moved" and (camera := self._setup.camera(number)):
            self._setup = self._setup.with_camera(camera.as_moved())
        elif how == "resized" and number != OVERHEAD:
            why = f"{camera_name(number)}'s picture has changed size since chips test."
            self._setup = with_trust_ended(self._setup, why)
        self._judge()

    def _has_changed(self) -> bool:
        if changed := self._file.refresh():
            self._setup = self._file.form or ChipSetup()
        return changed

    def _judge(self) -> None:
        if self._money is None:
            return
        why = self._file.mistake or why_untrusted(self._setup, self._config.cameras, *self._money)
        if why and self._is_trusted_as_written():
            why = _WAITING
        else:
            self._setup = with_trust_ended(self._setup, why)
        self.trust = ChipTrust(why is None, why)
        try:
            if self._file.form and self._setup != self._file.form:
                save_setup(self._setup, self._config.data)
            self._is_saved = True
        except Mistake as mistake:
            if self._is_saved:
                log.warning("%s", mistake)
            self._is_saved = False

    def _is_trusted_as_written(self) -> bool:
        """The test goes by table.toml, whose new chips wait for the table to close."""
        if self._setup.trust is None or self._setup.trust.ended:
            return False
        try:
            written = load_config(self._config.path)
        except Mistake:
            return False
        return not why_untrusted(self._setup, written.cameras, written.rules.chips, written.rules.currency)

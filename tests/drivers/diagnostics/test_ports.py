from serial.tools.list_ports_common import ListPortInfo

from drivers.diagnostics.ports import describe, stable_path
from tests.ui.cli.in_process import dealer_assist


def test_each_port_is_listed_with_its_stable_names(tmp_path):
    usb, plain = (ListPortInfo(str(tmp_path / name)) for name in ("ttyUSB0", "ttyS0"))
    usb.description, usb.manufacturer, usb.serial_number = "FT232R", "FTDI", "A5XK"
    by_path, by_id = tmp_path / "by-path/usb-0:2:1.0-port0", tmp_path / "by-id/usb-FTDI_A5XK"
    for link in by_path, by_id:
        link.parent.mkdir()
        link.symlink_to("../ttyUSB0")

    assert list(describe([usb, plain], tmp_path)) == [
        plain.device,
        f"{usb.device}  FT232R, FTDI, serial A5XK",
        f"  stable path: {by_path}",
        f"  by identity: {by_id} (identical adapters may share it)",
    ]
    assert stable_path(usb.device, tmp_path) == by_path
    assert stable_path(str(by_path), tmp_path) is None


def test_with_no_ports_it_says_so(monkeypatch):
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    assert "no serial ports" in dealer_assist("ports").stdout

"""The camera's stills go by the table's time."""

from datetime import UTC, datetime, timedelta

from dealer_assist.table.api.inputs import ClockRead
from dealer_assist.table.storage.stills import Stills
from drivers.camera.expectation import expectation_of
from tests.drivers.camera import apart


def time_of_a_still(data, expectation):
    from drivers.camera.driver import CameraDriver

    driver = CameraDriver(Stills(data, days=90), data)
    driver.expect(expectation, 0)
    return driver.table_time


def test_a_clock_that_jumps_ahead_ages_no_still(stage):
    table, jump = stage(), timedelta(days=3_653)
    table.signal(ClockRead(table.now + jump))
    with apart.camera_process() as process:
        kept_at = process.submit(time_of_a_still, table.config.data, expectation_of(table.view)).result()
    assert (datetime.now(UTC) - kept_at).days == jump.days

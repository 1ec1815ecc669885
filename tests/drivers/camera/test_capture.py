from tests.drivers.camera import apart, chip_studio


def test_a_slow_chip_camera_is_not_lost_while_it_finds_its_exposure():
    with apart.camera_process() as process:
        assert process.submit(chip_studio.troubles_of_a_slow_usb_camera).result() == [None] * 40

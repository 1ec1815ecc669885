import pytest

from dealer_assist.mistakes import Mistake
from drivers.camera.chips.labels import load_stack_labels, written


@pytest.fixture
def load(tmp_path):
    (tmp_path / "a.jpg").touch()

    def load(text):
        (tmp_path / "labels.csv").write_bytes(text.encode())
        return [label.chips for label in load_stack_labels(tmp_path)]

    return load


@pytest.mark.parametrize(
    "text",
    [
        "file,chips\na.jpg,red*2 green*1\n",
        "\ufeffFile;Chips;View\r\n;;\r\na.jpg;Red * 2  GREEN;side\r\n",
        'Our stacks\n\nchips\tfile\n"red×2,green*1"\ta.jpg',
        'file,chips\na.jpg,"red; red, green"',
    ],
    ids=["plain", "from a spreadsheet", "with a title", "one by one"],
)
def test_labels_are_read_as_people_save_them(load, text):
    assert load(text) == [("red", "red", "green")]


def test_a_colour_may_be_named_by_its_value(load):
    (chips,) = load('file,chips\na.jpg,"1,000*2,2.50*1 $5*1"')
    assert written(chips) == "1,000*2 2.50*1 $5*1"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a.jpg,red*", r"line 2: 'red\*' is not a colour and a number"),
        ("a.jpg,2*red", "is not a colour and a number"),
        ("a.jpg,red*0", "is not a colour and a number"),
        ("a.jpg,red*-1", "is not a colour and a number"),
        ("a.jpg,red 5", "is not a colour and a number"),
        ("a.jpg,red*999999999", "at most 100 chips"),
        ("a.jpg,red*2,green*1", "put spaces between the chips"),
        ("b.jpg,red*2", "there is no photograph 'b.jpg'"),
        ("a.jpg,red*2\na.jpg,red*3", "line 3: .* is listed twice"),
    ],
)
def test_bad_labels_are_refused_with_the_cause(load, row, cause):
    with pytest.raises(Mistake, match=cause):
        load(f"file,chips\n{row}")

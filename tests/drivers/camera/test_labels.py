import pytest

from dealer_assist.mistakes import Mistake
from drivers.camera.labels import Score, load_labels, score


@pytest.fixture
def load(tmp_path):
    (tmp_path / "día").mkdir()
    (tmp_path / "día/a.jpg").touch()
    (tmp_path / "b.jpg").touch()

    def load(text, encoding="utf-8"):
        (tmp_path / "labels.csv").write_bytes(text.encode(encoding))
        return [(label.photo.name, label.cards, label.overlap) for label in load_labels(tmp_path)]

    return load


@pytest.mark.parametrize(
    "text",
    [
        "file,cards,overlap\ndía/a.jpg,AS TD,yes\nb.jpg,,\n",
        "\ufeffFile;Cards;Overlap\r\ndía\\a.jpg;as 10d;TRUE\r\n;;\r\nb.jpg\r\n",
        'Our decks\n\nnotes\toverlap\t cards \tfile\nnew\tY\t"A♠, T♦"\tdía/a.jpg\n\t\t\tb.jpg',
    ],
    ids=["plain", "from a spreadsheet", "with a title and other columns"],
)
def test_labels_are_read_as_people_save_them(load, text):
    assert load(text) == [("a.jpg", ("AS", "TD"), True), ("b.jpg", (), None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row has the headings"),
        ("file,cards\n", "lists no photographs"),
        ("file,cards,cards\nb.jpg,AS,KS", "two columns are headed cards"),
        ("file,cards\nb.jpg,AX", "line 2: 'AX' is no card"),
        ("file,cards\nb.jpg,AS,KS", "line 2: more cells than headings"),
        ("file,cards\nc.jpg,AS", "line 2: there is no photograph 'c.jpg'"),
        ("file,cards\nb.jpg,AS\nb.jpg,KS", "line 3: .* is listed twice"),
        ("file,cards,overlap\nb.jpg,AS,a bit", "line 2: overlap is yes or no"),
        pytest.param(" " * 4_000_001, "over 4,000,000 characters", id="huge"),
    ],
)
def test_bad_labels_are_refused_with_the_cause(load, text, cause):
    with pytest.raises(Mistake, match=cause):
        load(text)


def test_another_encoding_is_refused_with_the_remedy(load):
    with pytest.raises(Mistake, match="save it as CSV UTF-8"):
        load("file,cards\ndía/a.jpg,AS", "cp1252")


def test_a_folder_without_labels_is_refused(tmp_path):
    with pytest.raises(Mistake, match=r"labels\.csv: No such file"):
        load_labels(tmp_path)


@pytest.mark.parametrize(
    ("shown", "read", "expected"),
    [
        ("AS AS", "AS", ("AS", "", "AS", "")),
        ("AS", "AS AS", ("AS", "", "", "AS")),
        ("AS AH", "A? AS", ("AS", "AH", "", "")),
        ("AS", "A? AS", ("AS", "", "", "A?")),
        ("AS", "AC", ("", "", "AS", "AC")),
    ],
)
def test_each_read_answers_for_one_card(shown, read, expected):
    assert score(shown.split(), read.split()) == Score(*(tuple(cards.split()) for cards in expected))

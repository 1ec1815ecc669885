import json
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

from tests.drivers.camera.felt import face, felt
from tests.process import run


@pytest.fixture(scope="module")
def table():
    return felt((420, 240), [(face("AS"), 110, 120, 10), (face("TD"), 310, 120, -15)])


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def png_claiming(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT") + chunk(b"IEND")


def test_every_kind_of_image_file_reads_alike(table, tmp_path):
    turned = Image.Exif()
    turned[ExifTags.Base.Orientation] = 6
    table.rotate(90, expand=True).save(tmp_path / "turned.jpg", exif=turned, quality=90)
    table.convert("L").save(tmp_path / "grey.png")
    Image.fromarray(np.asarray(table.convert("L")).astype(np.uint16) * 257).save(tmp_path / "deep.png")
    table.convert("CMYK").save(tmp_path / "print.jpg", quality=90)
    table.quantize().save(tmp_path / "palette.png")
    no_paper = np.array(table.convert("RGBA"))
    no_paper[no_paper[..., 2] > 225] = 0
    Image.fromarray(no_paper).save(tmp_path / "alpha.png")
    for name in ("mesa número 1 桌.jpg", "a.webp", "a.bmp", "a.tiff"):
        table.save(tmp_path / name)
    names = [f"./{path.name}" for path in tmp_path.iterdir()]

    done = run("camera", "read", *names, cwd=tmp_path)

    assert (done.returncode, done.stderr) == (0, "")
    assert lines(done) == [{"file": name, "cards": ["AS", "TD"]} for name in names]


def test_each_bad_file_is_refused_by_name_and_the_rest_are_read(table, tmp_path):
    table.save(tmp_path / "good.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "good.jpg").read_bytes()[:5000])
    (tmp_path / "empty.png").touch()
    (tmp_path / "words.jpg").write_text("the ace of spades")
    (tmp_path / "wide.png").write_bytes(png_claiming(9_000, 8_000))
    (tmp_path / "vast.png").write_bytes(png_claiming(60_000, 60_000))
    (tmp_path / "folder").mkdir()
    with (tmp_path / "heavy.jpg").open("wb") as file:
        file.truncate(64_000_001)
    causes = {
        "cut.jpg": "damaged",
        "empty.png": "not a JPEG",
        "words.jpg": "not a JPEG",
        "wide.png": "64 million pixels",
        "vast.png": "64 million pixels",
        "heavy.jpg": "64 MB",
        "folder": "not a file",
        "absent.jpg": "No such file",
    }

    done = run("camera", "read", *causes, "good.jpg", cwd=tmp_path)

    assert done.returncode == 1
    assert lines(done) == [{"file": "good.jpg", "cards": ["AS", "TD"]}]
    for (name, cause), message in zip(causes.items(), done.stderr.splitlines(), strict=True):
        assert name in message
        assert cause in message


def test_annotated_copies_mark_the_cards_and_overwrite_nothing(table, tmp_path):
    table.save(tmp_path / "a.png")
    table.save(tmp_path / "a.bmp")
    table.save(tmp_path / (longest := "x" * 251 + ".png"))

    done = run("camera", "read", longest, "a.png", "a.bmp", "--annotate", "marked", cwd=tmp_path)

    assert done.stderr.endswith("in marked: File name too long\n")
    assert {path.name for path in (tmp_path / "marked").iterdir()} == {"a.read.jpg", "a.read-2.jpg"}
    with Image.open(tmp_path / "marked/a.read.jpg") as copy:
        changed = np.abs(np.asarray(copy, int) - np.asarray(table)).max(axis=2) > 90
    assert changed[:, :200].sum() > 100
    assert changed[:, 220:].sum() > 100
    assert not changed[:20].any()


def test_annotate_does_not_swallow_an_image_as_its_folder(tmp_path):
    done = run("camera", "read", "--annotate", "a.jpg", "b.jpg", cwd=tmp_path)
    assert done.returncode == 1
    assert "takes the folder" in done.stderr


def test_a_folder_is_scored_by_source_and_overlap(table, tmp_path):
    table.save(tmp_path / "a.png")
    table.save(tmp_path / "b.png")
    (tmp_path / "labels.csv").write_text(
        "file,cards,source,overlap\na.png,TD AS,old,no\nb.png,AS 2C 3C,new,yes\n"
    )

    done = run("camera", "score", ".", cwd=tmp_path)

    assert done.returncode == 0
    assert [" ".join(line.split()) for line in done.stdout.splitlines()] == [
        "b.png: WRONG TD; missed 2C 3C",
        "",
        "Photos Cards Right Rank only Missed Wrong",
        "new 1 3 1 33.3% 0 2 1",
        "old 1 2 2 100.0% 0 0 0",
        "No overlap 1 2 2 100.0% 0 0 0",
        "Overlap 1 3 1 33.3% 0 2 1",
        "All 2 5 3 60.0% 0 2 1",
    ]

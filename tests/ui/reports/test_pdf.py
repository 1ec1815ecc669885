"""Paper: its heads, its scripts and its widths, as Poppler and pypdf read them."""

import subprocess
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tests.ui.reports.texts import pages_of
from ui.reports.document import Document, Figure, Figures, Grid, Headline, Note
from ui.reports.pdf import pdf_of

MOST = "-100,000,000,000.00"
NAMES = {
    "陳大文": "NotoSansCJK",
    "陈小龙": "NotoSansCJK",
    "김민준": "NotoSansCJK",
    "山田 はなこ": "NotoSansCJK",
    "น้ำทิพย์ ศรีสุข": "NotoSansThai",
    "สมศักดิ์ ปิ่นแก้ว": "NotoSansThai",
    "علاء عبدالله الأمين": "NotoNaskhArabic",
}


def poppler(pdf, *options):
    return subprocess.check_output(["pdftotext", *options, "-", "-"], input=pdf).decode()


def words_of(pdf):
    """Each word with its left and right edges and its top, in points."""
    words = ElementTree.fromstring(poppler(pdf, "-bbox")).iterfind(".//{*}word")
    return [(word.text, *(float(word.get(edge)) for edge in ("xMin", "xMax", "yMin"))) for word in words]


def fonts_of(pdf):
    fonts = PdfReader(BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()
    return " ".join(font.get_object()["/BaseFont"] for font in fonts)


def test_each_document_has_its_own_head_and_paper_on_every_page_and_they_are_numbered_through():
    rows = [["Ann", "1"]] * 60
    won = Document("Day", "Table 1", [Grid("List", ["Name", ">Sum"], rows)], house="葡" * 60, currency="KRW")
    pdf = pdf_of(
        replace(won, paper="a4"), replace(won, house="Baden", currency="EUR"), Document("Bare", "", [])
    )
    heads = [f"{won.house} Amounts in KRW Day"] * 2 + ["Baden Amounts in EUR Day"] * 2 + ["Bare"]
    for number, (page, head) in enumerate(zip(pages_of(pdf), heads, strict=True), 1):
        assert page.startswith(head)
        assert page.endswith(f"Page {number} of 5")
    assert [round(page.mediabox.width) for page in PdfReader(BytesIO(pdf)).pages] == [595, 595, 612, 612, 612]


@pytest.mark.parametrize(("name", "font"), NAMES.items())
def test_a_name_prints_in_a_font_of_its_script_and_is_found_as_typed(name, font):
    pdf = pdf_of(Document("Day", "", [Grid("Dealers", ["Dealer"], [[f"{name} (1234)"]])], house=name))
    assert font in fonts_of(pdf)
    assert poppler(pdf).count(name) == 2


@pytest.mark.parametrize(("locale", "forms"), [("ja_JP", "CJKjp"), ("zh_CN", "CJKsc"), ("en_US", "CJKhk")])
def test_the_locale_chooses_the_forms_of_shared_characters(locale, forms):
    assert forms in fonts_of(pdf_of(Document("Day", "骨", [], locale=locale)))


def test_figures_after_an_arabic_name_stay_after_it_and_in_order():
    assert "2030-03-01 (12)" in poppler(pdf_of(Document("Day", "", [Note("محمد 2030-03-01 (12)")])))


def test_signs_print_and_a_name_with_no_font_leaves_a_box_for_each_character():
    signs = "₩1 ₱2 ฿3 ₹4 1\N{NARROW NO-BREAK SPACE}250\N{NO-BREAK SPACE}€"
    pdf = pdf_of(Document("Day", "", [Note(signs), Note("A\U0010fffc\U0010fffdB")]))
    text = PdfReader(BytesIO(pdf)).pages[0].extract_text()
    assert signs in text
    assert text.count("\0") == 2


def test_the_greatest_amounts_and_longest_names_stay_apart_and_inside_the_margins_of_a4():
    name = "W" * 60
    blocks = [
        Headline([Figure("Win", MOST)] * 5),
        *[Figures(name, [Figure(name, MOST), Figure("Dealer", name)])] * 2,
        Grid("List", ["Name", *[">Theoretical win"] * 8], [[name, *[MOST] * 8]], ["Total", *[MOST] * 8]),
    ]
    document = Document(
        "Day", name, blocks, house=name, currency="KRW", paper="a4", signatures=[("A", name)] * 3
    )
    words = words_of(pdf_of(document))
    assert [text for text, *_ in words].count(MOST) == 5 + 2 + 16
    assert all(left > 47 and right < 595.3 - 47 for _, left, right, _ in words)
    in_lines = sorted((round(top), left, right) for _, left, right, top in words)
    assert all(one[2] <= next[1] for one, next in pairwise(in_lines) if one[0] == next[0])

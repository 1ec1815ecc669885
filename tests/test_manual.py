"""The manual names only pages, headings and files that exist."""

import re
from functools import cache
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
REPOSITORY_PATH = re.compile(r"(?<![\w/.])(?:dealer_assist|drivers|hardware_sim|ui|tests|docs|\.ci)/[\w./-]*")


def tokens(page):
    for block in MarkdownIt("js-default").parse(page.read_text(encoding="utf-8")):
        yield block
        yield from block.children or ()


@cache
def anchors(page):
    """As GitHub makes them from the headings."""
    stream = tokens(page)
    headings = [next(stream).content for token in stream if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_ends(page):
    for token in tokens(page):
        if token.type in ("code_inline", "fence"):
            yield from (path for path in REPOSITORY_PATH.findall(token.content) if not (ROOT / path).exists())
        link = token.attrGet("href") or token.attrGet("src")
        if link and "://" not in link:
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_anchor_and_repository_path_resolves(page):
    assert list(dead_ends(page)) == []

"""Reads table.toml as people save it, and says what is wrong with it in their terms."""

import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from dealer_assist.mistakes import Form, Mistake, nearest, unknown

LARGEST_FILE = 65_536
BACKSLASHES = "Put a path with backslashes in single quotes."

Forms = Mapping[str, type[Form]]


def read_sections(path: Path, forms: Forms, repeated: Collection[str] = ()) -> dict[str, Any]:
    """Each section's settings, in lower case, once every name is known to its form.

    A section that is `repeated`, as [[name]], comes as a list of them.
    """
    sections: dict[str, Any] = {}
    for name, written in _lower_keys(path, _toml(path)).items():
        heading = f"[[{name}]]" if name in repeated else f"[{name}]"
        listed = isinstance(written, list) and (name in repeated or (name not in forms and bool(written)))
        each = written if listed else [written]
        if not all(isinstance(settings, dict) for settings in each):
            if name in forms:
                raise Mistake(f"{path}: {name} is a section, so write it as {heading}.")
            raise Mistake(f"{path}: {_stray(name, None, forms)}")
        if name not in forms:
            raise Mistake(f"{path}: {unknown('section', name, forms)}")
        each = [_lower_keys(path, settings) for settings in each]
        for key in (key for settings in each for key in settings):
            if key not in forms[name].model_fields:
                raise Mistake(f"{path}: {heading} {_stray(key, name, forms)}")
        sections[name] = each if name in repeated else each[0]
    return sections


def _toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Mistake(f"{path} is over {LARGEST_FILE:,} bytes, which is too large for a table.toml.")
        text = path.read_text(encoding="utf-8-sig")
        return tomllib.loads(text)
    except FileNotFoundError:
        raise Mistake(f"There is no {path}. `dealer-assist init` writes one.") from None
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Mistake(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f"{path} is not valid TOML: {error}. {_toml_advice(text, error)}".strip()) from None
    except (ValueError, RecursionError):
        raise Mistake(f"{path} holds a number too long, or brackets nested too deep, to be read.") from None


def _toml_advice(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The usual cause, judged from the line at fault, since tomllib says little more than where."""
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1 if at else -1].partition("#")[0]
    causes = {
        r"^```": "Remove the ``` lines.",
        r"\xa0": "That line has a no-break space, as pasted text often does. Type it again.",
        r"[“”]": 'Use straight quotes ("), not curly ones.',
        r'".*\\': BACKSLASHES,
        r"^\s*[0-9][0-9.,]*\s*=": 'List each chip once, with no comma. Put a value such as "2.50" in quotes.',
        r"=\s*[0-9]+,[0-9]": "Write a number with no comma: 1000, or 2.50.",
        r"=\s*(?!(true|false)\s*$)[A-Za-z/]": "Words go in quotes, and true and false in lower case.",
    }
    return next((advice for sign, advice in causes.items() if re.search(sign, line)), "")


def _stray(key: str, section: str | None, forms: Forms) -> str:
    """Names the setting that `key` was meant for, and its section if that is another."""
    meant = nearest(key, {name for form in forms.values() for name in form.model_fields})
    homes = [name for name, form in forms.items() if meant in form.model_fields]
    if section and (not meant or section in homes):
        return unknown("key", key, forms[section].model_fields)
    # Sections that share a form are one answer: [camera] stands for [[chip_cameras]] too.
    firsts = [name for at, name in enumerate(homes) if forms[name] not in map(forms.get, homes[:at])]
    where = " or ".join(f"[{name}]" for name in firsts) or "a section, such as [table] or [rules]"
    if meant and meant != key:
        return f"unknown key {key!r:.40}: did you mean {meant}, under {where}?"
    return f"{key:.40} belongs under {where}."


def _lower_keys(path: Path, written: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in written.items():
        if key.lower() in lowered:
            raise Mistake(f"{path}: {key} is set twice, in different letter case.")
        lowered[key.lower()] = value
    return lowered


def lower(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


def plain_path(path: Any) -> Any:
    if path == "":
        raise ValueError("is empty: give a name, or take the line out")
    if re.match(r"~[^/\\]", str(path)):
        raise ValueError('begins with ~, which is the home folder only as "~/"')
    # In double quotes, the \t of "C:\tables" is a tab.
    if isinstance(path, str) and not path.isprintable():
        raise ValueError(f"holds a control character. {BACKSLASHES}")
    return path

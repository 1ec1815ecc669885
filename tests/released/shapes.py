"""Every field of every kind of entry, as the journal stores it. Run this module to write shapes.txt."""

from pathlib import Path

from dealer_assist.table.model.event import KINDS, adapter
from dealer_assist.table.storage import upgrades  # noqa: F401

FILE = Path(__file__).with_name("shapes.txt")


def today():
    entries, parts = [], {}
    for kind, event in sorted(KINDS.items()):
        schema = adapter(kind).json_schema(mode="serialization")
        parts |= schema.get("$defs", {})
        entries.append(f"{kind} {event.version}: {_shape(schema)}\n")
    return "".join([*entries, *(f"{name}: {_shape(part)}\n" for name, part in sorted(parts.items()))])


def _shape(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "properties" in schema:
        needed = schema.get("required", ())
        fields = schema["properties"].items()
        return ", ".join(f"{name}{'' if name in needed else '?'} {_shape(each)}" for name, each in fields)
    if choices := schema.get("anyOf") or schema.get("prefixItems"):
        return ("|" if "anyOf" in schema else "+").join(map(_shape, choices))
    if isinstance(inner := schema.get("items") or schema.get("additionalProperties"), dict):
        return f"{schema['type']}[{_shape(inner)}]"
    return "|".join(map(str, schema.get("enum", ()))) or schema.get("format") or schema.get("type", "any")


if __name__ == "__main__":
    FILE.write_text(today(), encoding="utf-8")

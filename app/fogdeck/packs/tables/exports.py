"""Tables that other programs export: Foundry VTT's RollTables and Datasworn's oracles."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from fogdeck.packs.tables import wording
from fogdeck.packs.tables.documents import DEEPEST
from fogdeck.packs.tables.drafts import Draft, Entry, first_roll, weighted
from fogdeck.packs.tables.ranges import Spans, read_cell

Record = dict[str, Any]


def read_exports(documents: list[Any]) -> list[Draft]:
    """Every table, wherever it is nested. Those that share a name take their collection's too."""
    found = list(_search(documents, "", 0))
    names = Counter(draft.name for _, draft in found)
    for collection, draft in found:
        if collection and names[draft.name] > 1:
            draft.name = f"{collection}: {draft.name}"
    return [draft for _, draft in found]


def _search(value: Any, collection: str, depth: int) -> Iterator[tuple[str, Draft]]:
    if isinstance(value, dict):
        record = _keyed(value)
        if draft := _roll_table(record) or _oracle(record):
            yield collection, draft
            return
        value, collection = list(value.values()), _text(record, "name") or collection
    if isinstance(value, list) and depth < DEEPEST:
        for item in value:
            if isinstance(item, dict | list):
                yield from _search(item, collection, depth + 1)


def _roll_table(table: Record) -> Draft | None:
    results = _rows(table, "results") or _rows(table, "entries")
    if not any({"range", "text", "weight"} & row.keys() for row in results):
        return None
    # Until v12 the wording is in `text`; from v13 in `name`, `description` or both.
    texts = [
        wording.named(
            wording.from_foundry(text)
            for text in (_text(row, "name"), _text(row, "description") or _text(row, "text"))
        )
        or _text(row, "documentuuid")
        for row in results
    ]
    entries = [
        Entry(_spans(row.get("range")), text) for row, text in zip(results, texts, strict=True)
    ]
    if all(entry.spans for entry in entries):
        entries.sort(key=lambda entry: first_roll(entry.spans))  # an export's order is arbitrary
    elif not any(entry.spans for entry in entries) and any("weight" in row for row in results):
        entries = weighted([max(_whole(row.get("weight", 1)) or 0, 0) for row in results], texts)
    return Draft(name=_text(table, "name"), dice=_text(table, "formula"), entries=entries)


def _oracle(table: Record) -> Draft | None:
    rows = _rows(table, "rows")
    if not any({"roll", "min", "max"} & row.keys() for row in rows):
        return None
    entries = []
    for row in rows:
        texts = (_text(row, key) for key in ("text", "result", "text2", "text3"))
        # Version 0.0.10 has the range on the row, and 0.1.0 under `roll`.
        spans = _spans(row.get("roll", row))
        entries.append(Entry(spans, wording.named(map(wording.from_markdown, texts))))
    return Draft(name=_text(table, "name"), dice=_text(table, "dice") or "1d100", entries=entries)


def _keyed(record: Record) -> Record:
    return {key.strip().lower(): value for key, value in record.items()}


def _rows(table: Record, key: str) -> list[Record]:
    rows = table.get(key)
    if not isinstance(rows, list):
        return []
    return [_keyed(row) if isinstance(row, dict) else {"text": row} for row in rows if row]


def _text(record: Record, key: str) -> str:
    value = record.get(key)
    return "" if value is None or isinstance(value, dict | list) else wording.tidy(str(value))


def _spans(value: Any) -> Spans:
    if isinstance(value, dict):
        value = [_keyed(value).get(end) for end in ("min", "max")]
    if not isinstance(value, list):
        return read_cell(str(value))
    ends = [end for end in map(_whole, value[:2]) if end is not None]
    return ((min(ends), max(ends)),) if ends else ()


def _whole(value: Any) -> int | None:
    found = (
        None
        if isinstance(value, dict | list)
        else re.fullmatch(r"(-?[0-9]{1,6})(\.0+)?", str(value).strip())
    )
    return int(found[1]) if found else None

"""Rewords lines of the log for a reader. A line that it does not recognise is left as it is."""

import re
from collections.abc import Iterator
from itertools import groupby

from fogdeck.engine.entries import Entry
from fogdeck.engine.words import listed
from fogdeck.render.passages import Span

_CHECK = re.compile(r"(?P<name>.+?) for (?P<who>.+): (?P<verdict>passed|failed)(?P<how> .+)")
_MOST_CHECKS_TOLD = 3


def order_of_play(units: list[Span], *, first: bool) -> list[Span]:
    if first:
        rest = [Span(", then "), *_list_of(units[1:])] if units[1:] else []
        return [units[0], Span(" acted first"), *rest, Span(".")]
    if len(units) == 1:
        return [units[0], Span(" acted next.")]
    return [Span("Next came "), *_list_of(units), Span(".")]


def _list_of(names: list[Span]) -> Iterator[Span]:
    for place, name in enumerate(names):
        if place:
            yield Span(" and " if place == len(names) - 1 else ", ")
        yield name


def sentences(entries: list[Entry]) -> Iterator[tuple[Entry, str]]:
    """The sides' rolls for one thing are told together: "Initiative: Blue 4; Red 2"."""
    for topic, run in groupby(entries, lambda entry: _sides_roll(entry)[0]):
        alike = list(run)
        if topic:
            rolls = "; ".join(f"{each.side} {_sides_roll(each)[1]}" for each in alike)
            yield alike[0], f"{topic}: {rolls}."
        else:
            yield from _befallen(alike)


def _sides_roll(entry: Entry) -> tuple[str, str]:
    """What a side rolled for and what it got, if the entry is such a roll."""
    topic, found, result = entry.text.partition(f" for {entry.side}: {entry.dice} = ")
    return (topic, result.rstrip(".")) if found else ("", "")


def _befallen(entries: list[Entry]) -> Iterator[tuple[Entry, str]]:
    """What befalls several members of a unit alike is said once."""
    for (_, predicate), run in groupby(entries, _what_befell):
        alike = list(run)
        entry = alike[0]
        members = listed((each.member or "").removeprefix(f"{each.unit} ") for each in alike)
        if predicate == " lost.":
            yield entry, f"{entry.unit} lost {members}."
        elif predicate.startswith(": "):
            yield entry, f"{members} of {entry.unit}{predicate}"
        else:
            yield from ((each, retold(each)) for each in alike)


def _what_befell(entry: Entry) -> tuple[int | None, str]:
    if entry.member and entry.text.startswith(entry.member):
        return entry.unit_id, entry.text.removeprefix(entry.member)
    return None, ""


def retold(entry: Entry) -> str:
    if entry.kind == "ignored" and entry.event:
        return f"Event {entry.text}"
    if entry.kind == "score" and entry.detail:
        change, comma, total = entry.text.rpartition(", ")
        return f"{change} ({entry.detail.rstrip('.')}){comma}{total}"
    if check := _check(entry):
        return f"{check['who']} {check['verdict']} the {check['name']}{check['how']}"
    return entry.text


def outcomes_of(entries: list[Entry]) -> tuple[str, ...]:
    """What came of an event. The checks of a whole unit, man by man, are only counted."""
    checks = {place: check for place, entry in enumerate(entries) if (check := _check(entry))}
    names = {check["name"] for check in checks.values()}
    if len(checks) <= _MOST_CHECKS_TOLD or len(names) > 1:
        return tuple(text for _, text in sentences(entries))
    passes = sum(check["verdict"] == "passed" for check in checks.values())
    rest = [entry for place, entry in enumerate(entries) if place not in checks]
    first = min(checks)
    tally = f"{names.pop()}: {passes} of {len(checks)} passed."
    return (*outcomes_of(rest[:first]), tally, *outcomes_of(rest[first:]))


def _check(entry: Entry) -> re.Match[str] | None:
    return _CHECK.fullmatch(entry.text) if entry.kind == "check" else None

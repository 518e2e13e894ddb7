"""Turns the rows of the log into an account that reads like one.

A run of activations becomes a sentence, an event gathers what came of it, and the mechanics
(cards, questions, a roll whose result is told next) are left to the log.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, groupby, pairwise, zip_longest

from fogdeck.engine.entries import Entry
from fogdeck.engine.pack import Pack
from fogdeck.render.passages import (
    Event,
    News,
    Note,
    Passage,
    Picture,
    Prose,
    Span,
    Turn,
    checked_colour,
    paragraphs,
)
from fogdeck.render.progress import Progress, tracked
from fogdeck.render.sentences import order_of_play, outcomes_of, retold, sentences
from fogdeck.services.review import Photo
from fogdeck.services.view import GameView

_MECHANICS = ("turn", "card", "trigger", "answer", "game")
_LONGEST_PARAGRAPH = 420  # letters, after which the next sentence starts a new one


class Narrator:
    def __init__(
        self,
        pack: Pack,
        view: GameView,
        photo_of: Callable[[Entry], Photo | None],
        *,
        highlights: bool,
    ) -> None:
        self._pack, self._photo_of, self._highlights = pack, photo_of, highlights
        self._colours: dict[int | None, str] = {
            side.id: checked_colour(side.colour) for side in view.sides
        }
        self._photo_numbers = count(1)

    def turns(self, entries: Sequence[Entry], progress: Progress) -> Iterator[Turn]:
        """Among highlights, a turn that has none is left out."""
        deals = [list(deal) for _, deal in groupby(entries, lambda entry: entry.serial)]
        for deal in tracked(deals, progress):
            opening = next((entry.text for entry in deal if entry.kind == "turn"), "")
            if passages := tuple(self._passages(_worth_telling(deal))):
                yield Turn(opening.rstrip(".") or f"Turn {deal[0].turn}", passages)

    def _passages(self, entries: list[Entry]) -> Iterator[Passage]:
        acted = False
        for kind, run in groupby(_with_outcomes(entries), lambda told: _passage_kind(told[0])):
            told = list(run)
            heads = [entry for entry, _ in told]
            if kind == "event":
                for event, outcomes in told:
                    yield from self._event(event, outcomes)
            elif kind == "note":
                yield from map(self._note, heads)
            elif kind == "news":
                for entry, text in sentences(heads):
                    yield News(text, self._colour(entry))
            elif not self._highlights:
                yield from self._prose(heads, acted)
                acted = acted or any(entry.kind == "activation" for entry in heads)

    def _prose(self, entries: list[Entry], acted: bool) -> Iterator[Prose]:
        spans: list[Span] = []
        for sentence in self._run_of_play(entries, acted):
            if sum(len(span.text) for span in spans) > _LONGEST_PARAGRAPH:
                yield Prose(tuple(spans))
                spans = []
            spans += [Span(" "), *sentence] if spans else sentence
        yield Prose(tuple(spans))

    def _run_of_play(self, entries: list[Entry], acted: bool) -> Iterator[list[Span]]:
        for acting, run in groupby(entries, lambda entry: entry.kind == "activation"):
            if acting:
                units = [Span(entry.unit or entry.text, self._colour(entry)) for entry in run]
                yield order_of_play(units, first=not acted)
                acted = True
            else:
                yield from ([Span(text)] for _, text in sentences(list(run)))

    def _event(self, event: Entry, outcomes: list[Entry]) -> Iterator[Passage]:
        if voided := next((entry for entry in outcomes if entry.kind == "ignored"), None):
            if not self._highlights:
                yield Prose((Span(retold(voided)),))
            return
        chart_id, _, key = (event.event or "").rpartition("/")
        chart = next((each for each in self._pack.charts if chart_id in ("", each.id)), None)
        result = chart.by_key.get(int(key)) if chart and key.isdecimal() else None
        # The pack may have been updated since, and then the log's own words are the true ones.
        known = chart and result and result.name in event.text
        title = f"{chart.name} {key}" if chart and known else "Event"
        if self._highlights:
            outcomes = [e for e in outcomes if e.kind == "effect-start" or _is_news(e)]
        yield Event(
            heading=" · ".join(filter(None, (title, event.side, event.unit))),
            name=result.name if result and known else event.text.rstrip("."),
            text=event.detail,
            outcomes=outcomes_of(outcomes),
            colour=self._colour(event),
        )

    def _note(self, note: Entry) -> Note:
        photo = self._photo_of(note)
        picture = Picture(next(self._photo_numbers), photo) if photo else None
        return Note(paragraphs(note.text), picture)

    def _colour(self, entry: Entry) -> str:
        return self._colours.get(entry.side_id) or checked_colour("")


def _worth_telling(entries: list[Entry]) -> list[Entry]:
    entries = [entry for entry in entries if entry.change != "none"]
    played = [entry for entry in entries if entry.kind not in ("note", "answer")]
    echoed = set()
    for entry, following in pairwise(played):
        if entry.kind == "trigger" and following.kind == "roll":
            echoed.add(id(following))  # the roll on the chart, which its result will name
        if _is_echoed(entry, following):
            echoed.add(id(entry))
    # That a casualty's effects end with it goes without saying.
    losses = {(e.step, e.member_id or e.unit_id) for e in played if _is_news(e)}
    for entry in played:
        holders = {(entry.step, holder) for holder in (entry.member_id, entry.unit_id) if holder}
        if entry.kind == "effect-end" and holders & losses:
            echoed.add(id(entry))
    told = [entry for entry in entries if entry.kind not in _MECHANICS and id(entry) not in echoed]
    return list(_without_empty_phases(told))


def _without_empty_phases(entries: list[Entry]) -> Iterator[Entry]:
    """A phase in which nothing was logged is told only if it opens a player turn."""
    player = None
    for entry, following in zip_longest(entries, entries[1:]):
        if entry.change != "phase":
            yield entry
            continue
        if entry.side_id != player or (following and following.change != "phase"):
            yield entry
        player = entry.side_id


def _is_echoed(entry: Entry, following: Entry) -> bool:
    """Whether the entry only leads up to the next, which says all that a reader needs."""
    if entry.kind == "order":
        return following.kind == "activation" and following.side_id == entry.side_id
    if entry.kind != "roll":
        return False
    if entry.cause is not None and following.cause == entry.cause:
        return following.kind != "roll"
    judged = following.kind in ("check", "event", "ignored")
    routine = entry.side_id is None and following.kind in ("activation", "order")
    return following.step == entry.step and (judged or routine)


def _with_outcomes(entries: list[Entry]) -> list[tuple[Entry, list[Entry]]]:
    """Each entry, and for an event what followed straight from it. A note does not part them."""
    told: list[tuple[Entry, list[Entry]]] = []
    in_hand: tuple[Entry, list[Entry]] | None = None
    for entry in entries:
        follows = in_hand and entry.cause is not None and entry.cause == in_hand[0].cause
        if in_hand and follows and entry.kind not in ("event", "effect-end"):
            in_hand[1].append(entry)
            continue
        told.append((entry, []))
        if entry.kind != "note":
            in_hand = told[-1] if entry.kind == "event" else None
    return told


def _is_news(entry: Entry) -> bool:
    return entry.kind == "score" or entry.change in ("arrival", "departure")


def _passage_kind(entry: Entry) -> str:
    if entry.kind in ("event", "note"):
        return entry.kind
    return "news" if _is_news(entry) else "prose"

"""Beside the card: the finished numbers, the effects and the buttons that matter now."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from fogdeck.engine.intents import Do
from fogdeck.services.view import ActionView, EffectView, FocusView, GameView, ReadingView
from fogdeck.ui.kit import scrolled
from fogdeck.ui.kit.painting import TONE_MARKS
from fogdeck.ui.table.blocks import Block, Group, Link, Span, Text, spaced, text, tone_ink
from fogdeck.ui.table.keys import ButtonFlow, Offer
from fogdeck.ui.table.sheet import MARGIN, Sheet


class InForce(QWidget):
    intent = Signal(object, bool)
    menu_wanted = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self._focus: FocusView | None = None
        self.sheet = Sheet("In force")
        self.buttons = ButtonFlow()
        self._tray = scrolled(self.buttons)
        self.sheet.setParent(self)
        self._tray.setParent(self)
        self.sheet.menu_wanted.connect(self.menu_wanted)
        self.buttons.chosen.connect(self._choose)

    def show_view(self, view: GameView) -> None:
        self._focus = view.focus
        self.sheet.show_blocks(_blocks(view.focus))
        self.buttons.show_offers([_offer(action) for action in view.focus.actions])
        self._arrange()

    def press(self, key: str, own_dice: bool) -> bool:
        """Report the action that has this key, if there is one."""
        actions = (*self._focus.actions, *self._focus.other_actions) if self._focus else ()
        action = next((action for action in actions if key and action.key == key), None)
        if action:
            self._do(action, own_dice)
        return action is not None

    def height_at(self, width: int) -> int:
        return self.sheet.height_at(width) + self.buttons.heightForWidth(width - MARGIN) + 4

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        width, height = self.width(), self.height()
        most = max(height // 2, height - self.sheet.height_at(width) - 4)
        tray = min(self.buttons.heightForWidth(width - MARGIN), most)
        self.sheet.setGeometry(0, 0, width, height - tray - 4)
        self._tray.setGeometry(MARGIN, height - tray, width - MARGIN, tray)

    def _choose(self, place: int, own_dice: bool) -> None:
        assert self._focus is not None
        self._do(self._focus.actions[place], own_dice)

    def _do(self, action: ActionView, own_dice: bool) -> None:
        self.intent.emit(Do(action.action, action.holder, action.effect), own_dice)


def _offer(action: ActionView) -> Offer:
    return Offer(f"⊘ {action.label}" if action.banned else action.label, action.key, action.banned)


def _blocks(focus: FocusView) -> Iterator[Block]:
    whom = "on the table" if focus.level == "table" else f"for {focus.name}"
    more = Span("More ▾", "caption", "focus", Link("menu", focus.holder))
    yield Text((Span(f"In force {whom}".upper(), "caption", "muted"),), (more,), aside_stays=True)
    # Numbers that nothing changes share a line.
    plain = [each for each in focus.readings if not each.sources]
    edit = Link("edit", focus.holder)
    if plain:
        spans = tuple(span for each in plain for span in _reading(each))
        yield Group((Text(spans, gap=16),), above=7, link=edit)
    for each in focus.readings:
        if each.sources:
            yield Group((Text(_reading(each)),), above=5, link=edit)
    yield from (_effect(effect, focus) for effect in focus.effects)
    if not focus.effects:
        yield spaced(9, text("No effects.", "body", "muted"))


def _reading(reading: ReadingView) -> tuple[Span, Span]:
    ink = "ink" if reading.tone == "neutral" else reading.tone
    assumed = "assumed" if reading.assumed and "assumed" not in reading.sources else ""
    notes = ", ".join(filter(None, (reading.sources, assumed)))
    return Span(f"{reading.label} {reading.value}", "heading", ink), Span(notes, "small", "muted")


def _effect(effect: EffectView, focus: FocusView) -> Block:
    bearer = {
        "table": "the table",
        "side": effect.side,
        "unit": effect.unit,
        "member": effect.member,
    }[effect.level]
    title = TONE_MARKS.get(effect.tone, "") + effect.name
    if effect.holder != focus.holder and bearer:
        title += f" · {bearer}"
    count = "" if effect.count is None else f"{effect.count} {effect.counts}".strip()
    start = "From next turn" if effect.dormant else f"Since turn {effect.since}"
    lines = [Text((Span(title, "strong", tone_ink(effect.tone)), Span(count, "strong")))]
    if effect.text:
        lines.append(text(effect.text))
    lines.append(text(f"{start}, {effect.ends}", "caption" if effect.ending else "small", "muted"))
    return Group(tuple(lines), above=9, link=Link("effect", effect.id))

"""An initiative order: each side's die, whose go it is, the clock, and the moves that are open."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShortcut,
)

from fogdeck.engine.intents import Activate, Next
from fogdeck.services.order_views.initiative import PICK, ContenderView, InitiativeView, MoveView
from fogdeck.services.view import GameView
from fogdeck.ui.kit import Role, look, set_tip
from fogdeck.ui.kit.painting import TextBlock, draw_box, elided, panel_painter, wrapped
from fogdeck.ui.table.keys import PlayButton, is_shifted
from fogdeck.ui.table.orders.base import OrderPanel
from fogdeck.ui.table.orders.cards import draw_centred
from fogdeck.ui.table.orders.dice_faces import draw_clock, draw_die

_WIDTH, _HEIGHT, _GAP = 335, 238, 6


class InitiativePanel(OrderPanel):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Initiative")
        self._order: InitiativeView | None = None
        self._moves: tuple[MoveView, ...] = ()
        self._buttons: list[tuple[PlayButton, QShortcut]] = []
        self._can_roll = False
        self._cards: dict[int, QRect] = {}
        look().changed.connect(self._arrange)

    @property
    def buttons(self) -> list[PlayButton]:
        return [button for button, _ in self._buttons[: len(self._moves)]]

    def show_view(self, view: GameView) -> None:
        super().show_view(view)
        order = view.order
        assert isinstance(order, InitiativeView)
        idle = view.prompt is None and not view.over
        self._can_roll = idle and not any(each.first for each in order.contenders)
        moves = tuple(_with_pick(move, view, order) for move in order.moves if idle)
        if moves != self._moves:
            self._show_moves(moves)
        if order != self._order:
            self._order = order
            set_tip(self, order.summary)
            self.update()

    def width_at(self, height: int) -> int:
        return max(look().px(_WIDTH), height * _WIDTH // _HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with panel_painter(self) as painter:
            if (order := self._order) is None:
                return
            # On a large screen the cards grow, lettering and all.
            scale = max(
                1, min(self.width() / look().px(_WIDTH), self.height() / look().px(_HEIGHT))
            )
            painter.scale(scale, scale)
            foot = self._button_height() + _GAP if self._moves else 0
            area = QRect(0, 0, int(self.width() / scale), int((self.height() - foot) / scale))
            cards = _draw_order(painter, area, order)
            self._cards = {side: painter.transform().mapRect(card) for side, card in cards.items()}

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_a_die = self._side_at(event) is not None
        if self._can_roll and on_a_die and event.button() == Qt.MouseButton.LeftButton:
            self.intent.emit(Next(), is_shifted(event))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (side := self._side_at(event)) is not None:
            self.menu_wanted.emit(side, event.globalPos())

    def _side_at(self, event: QMouseEvent | QContextMenuEvent) -> int | None:
        point = event.position().toPoint() if isinstance(event, QMouseEvent) else event.pos()
        return next((side for side, card in self._cards.items() if card.contains(point)), None)

    def _show_moves(self, moves: tuple[MoveView, ...]) -> None:
        self._moves = moves
        for place in range(len(self._buttons), len(moves)):
            button = PlayButton("", partial(self._make_move, place))
            button.setParent(self)
            key = QShortcut(self)
            key.setAutoRepeat(False)
            key.activated.connect(button.click)
            self._buttons.append((button, key))
        for place, (button, key) in enumerate(self._buttons):
            move = moves[place] if place < len(moves) else None
            key.setKey(QKeySequence(move.key if move else ""))
            button.setVisible(move is not None)
            if move:
                button.set_label(move.label, move.key)
                button.setAccessibleName(move.tip)
                set_tip(button, move.tip)
        self._arrange()
        self.update()

    def _make_move(self, place: int) -> None:
        self.intent.emit(self._moves[place].intent, self._buttons[place][0].shifted)

    def _button_height(self) -> int:
        return look().metrics("body").height() + (14 if self.height() > look().px(170) else 6)

    def _arrange(self) -> None:
        """Equal buttons, if every label fits one; else each in proportion to its label."""
        buttons, height = self.buttons, self._button_height()
        room = self.width() - _GAP * (len(buttons) - 1)
        wants = [wrapped(button.label, "body").width + 16 for button in buttons]
        if max(wants, default=0) * len(wants) <= room:
            wants = [1] * len(wants)
        left = 0
        for button, want in zip(buttons, wants, strict=True):
            width = room * want // sum(wants)
            button.setGeometry(left, self.height() - height, width, height)
            left += width + _GAP


def _with_pick(move: MoveView, view: GameView, order: InitiativeView) -> MoveView:
    """A unit that is selected on the roster need not be picked again."""
    unit = view.unit(view.focus.unit_id)
    if move.intent != PICK or unit is None or unit.id not in order.ready:
        return move
    return replace(move, label="Activate", intent=Activate(unit.id), tip=f"Activate {unit.name}")


def _draw_order(painter: QPainter, area: QRect, order: InitiativeView) -> dict[int, QRect]:
    """Returns the place of each side's card. Short of height, the note gives way first."""
    roomy = area.height() >= look().px(150)
    line = look().metrics("title" if roomy else "strong").height() + 2
    _draw_headline(painter, QRect(0, 0, area.width(), line), order, "title" if roomy else "strong")
    rest = area.adjusted(0, line + 3, 0, 0)
    if roomy and order.note:
        height = look().metrics("small").height() + 6
        rest.setBottom(rest.bottom() - height - 4)
        _draw_note(painter, QRect(0, area.height() - height, area.width(), height), order)
    count = len(order.contenders)
    width = (rest.width() - _GAP * (count - 1)) // count
    cards = {}
    for place, contender in enumerate(order.contenders):
        cards[contender.side] = QRect(place * (width + _GAP), rest.y(), width, rest.height())
        _draw_card(painter, cards[contender.side], contender)
    return cards


def _draw_headline(painter: QPainter, area: QRect, order: InitiativeView, role: Role) -> None:
    theme, room = look().theme, area.width()
    if order.clock:
        time = wrapped("{:02}:{:02}".format(*order.clock), "strong")
        room -= time.width
        time.draw(painter, room, (area.height() - time.height) / 2, theme.colour("ink"))
        if wrapped(order.headline, "caption").width + area.height() + 2 * _GAP <= room:
            room -= area.height() + _GAP
            draw_clock(painter, QRect(room, 0, area.height(), area.height()), *order.clock)
        room -= _GAP
    up = next((each for each in order.contenders if each.up), None)
    words = _fitted(order.headline, (role, "strong", "caption"), room)
    ink = theme.readable(up.colour) if up else theme.colour("ink")
    words.draw(painter, 0, (area.height() - words.height) / 2, ink)


def _draw_note(painter: QPainter, area: QRect, order: InitiativeView) -> None:
    theme, left = look().theme, 0
    for face in order.dice:
        die = QRect(left, area.y(), area.height(), area.height())
        draw_die(painter, die, face, theme.colour("field"))
        left += area.height() + 4
    note = elided(order.note, "small", area.width() - left - 2)
    note.draw(painter, left + 2, area.y() + 3, theme.colour("muted"))


def _draw_card(painter: QPainter, area: QRect, contender: ContenderView) -> None:
    """The side whose go it is has its colours up, like the card that has been drawn."""
    theme, colour = look().theme, QColor(contender.colour)
    roles: tuple[Role, ...] = ("strong", "caption") if area.height() > 100 else ("caption",)
    name = _fitted("★ " * contender.first + contender.name.upper(), roles, area.width() - 12)
    band = QRect(area.x(), area.y(), area.width(), look().metrics(roles[0]).height() + 6)
    draw_box(painter, area, 10, theme.colour("field"))
    painter.save()
    painter.setClipRect(band)
    draw_box(painter, area, 10, colour if contender.up else theme.tint(colour))
    painter.restore()
    ink = theme.ink_on(colour) if contender.up else theme.readable(colour)
    draw_centred(painter, band, name, ink)
    edge = theme.readable(colour) if contender.up else theme.colour("line")
    draw_box(painter, area, 10, edge=edge, thickness=3 if contender.up else 1.5)

    inner = area.adjusted(6, band.height() + 4, -6, -5)
    line = look().metrics("small").height()
    spare = max(0, inner.height() - look().px(30)) // line
    notes = [note for note in contender.notes if wrapped(note, "small").width <= inner.width()]
    for note in reversed(notes[:spare]):
        inner.setBottom(inner.bottom() - line)
        row = QRect(inner.x(), inner.bottom() + 1, inner.width(), line)
        draw_centred(painter, row, wrapped(note, "small"), theme.colour("muted"))
    size = min(inner.height() - 2, look().px(64), inner.width() * 2 // 5)
    rating = _fitted(contender.rating, ("heading", "strong", "caption"), inner.width() - size - 8)
    beside = rating.width + 8 if contender.rating else 0
    die = QRect(0, 0, size, size)
    die.moveCenter(inner.adjusted(0, 0, -beside, 0).center())
    draw_die(painter, die, contender.die, colour)
    rating.draw(painter, die.right() + 9, die.center().y() - rating.height / 2, theme.colour("ink"))


def _fitted(text: str, roles: tuple[Role, ...], width: int) -> TextBlock:
    """In the first of the roles that fits on one line; failing all, cut short."""
    role = next((each for each in roles if wrapped(text, each).width <= width), roles[-1])
    return elided(text, role, width)

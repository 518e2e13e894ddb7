"""The one path from the player to the Session: send an input, show any refusal, repaint."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from fogdeck.engine.errors import FogdeckError, Refused
from fogdeck.engine.intents import Do, Intent
from fogdeck.services.focus_viewing import takes_a_check
from fogdeck.services.recap import recap_of
from fogdeck.services.session import Session
from fogdeck.services.view import GameView
from fogdeck.ui.table import TableScreen
from fogdeck.ui.table.recap import recapped

if TYPE_CHECKING:
    from fogdeck.services.review import Photo
    from fogdeck.ui.forms import Form


class Controller(QObject):
    """Plays one game on a table of its own."""

    changed = Signal()
    story_wanted = Signal(int)  # of a holder or an effect
    viewed = Signal(object)  # the game's new view

    def __init__(self, session: Session, table: TableScreen) -> None:
        super().__init__(table)
        self.session = session
        self.table = table
        self.form: Form | None = None
        self.view: GameView = session.view()
        self._focus: int | None = None
        self._own_dice = False  # as the last input had it, for its override
        table.intent.connect(self.send)
        table.undo.connect(self.undo)
        table.redo.connect(self.redo)
        table.override.connect(self.override)
        table.note.connect(self.note)
        table.focus_changed.connect(self.focus_on)
        table.form_wanted.connect(self.open_form)
        table.spotlight.buttons.calculator_wanted.connect(self.open_calculator)
        table.log.list.photo_of = session.photo
        table.installEventFilter(self)
        self._repaint()
        if session.refusal:
            table.show_problem(session.refusal.text, can_override=True)

    def send(self, intent: Intent, own_dice: bool = False) -> bool:
        """Whether the game took it."""
        if isinstance(intent, Do) and takes_a_check(self.session.pack, intent.action):
            own_dice = True  # so that its odds are seen before the dice fall
        self._own_dice = own_dice
        return self._attempt(partial(self.session.submit, intent, own_dice=own_dice))

    def undo(self) -> None:
        self._attempt(self.session.undo)

    def redo(self) -> None:
        self._attempt(self.session.redo)

    def override(self) -> None:
        if self._attempt(partial(self.session.override, own_dice=self._own_dice)):
            self.close_form()

    def note(self, text: str) -> None:
        if not self._attempt(partial(self.session.note, text)):
            self.table.log.note_box.setText(text)  # not to be typed again

    def update_pack(self, home: Path, pack_id: str = "") -> None:
        self.close_form()
        self._attempt(partial(self.session.update_pack, home, pack_id))

    def add_photos(self, photos: Sequence["Photo"]) -> None:
        """Each becomes a note. What is in the note box is the first one's caption."""
        caption = self.table.log.note_box
        for photo in photos:
            if not self._attempt(partial(self.session.note, caption.text(), photo)):
                return
            caption.clear()
            self.table.log.done.emit()

    def show_recap(self) -> None:
        self.table.show_recap(recapped(self.view, recap_of(self.session)))

    def catch_up(self) -> None:
        if self.session.refresh():
            self.table.show_problem(None)
            self._repaint()

    def focus_on(self, holder: int | None) -> None:
        self._focus = holder
        self._repaint()

    def open_form(self, name: str, start: int | None = None) -> None:
        """`start` is a holder or an effect; None is the holder in focus."""
        from fogdeck.ui.forms import FORMS, Game  # start-up need not wait for them

        game = Game(self.session.pack, self.view, lambda holder: self.session.view(holder).focus)
        try:
            form = FORMS[name](game, self.view.focus.holder if start is None else start)
        except Refused as refused:
            self.table.show_problem(str(refused))
            return
        form.submitted.connect(self._send_form)
        form.override.connect(self.override)
        form.closed.connect(self.close_form)
        form.form_wanted.connect(self.open_form)
        self.table.roster.picked.connect(form.point_at)
        self._show_form(form)
        form.take_keys()

    def open_calculator(self, calculator_id: str | None = None) -> None:
        """None is the first that matters now."""
        from fogdeck.services.calculating import calculator_view
        from fogdeck.ui.calculators.form import CalculatorForm

        session, view = self.session, self.view
        if view.prompt:
            self.table.show_problem(f"Answer the open question first: {view.prompt.text}")
            return
        form = CalculatorForm(
            session.pack,
            calculator_id or max(view.calculators, key=lambda each: each.shown).id,
            lambda chosen, given: calculator_view(session.pack, session.position, chosen, given),
            view,
        )
        form.take_party(self._focus)
        form.rolled.connect(self._roll)
        form.override.connect(self.override)
        form.closed.connect(self.close_form)
        self.viewed.connect(form.follow)
        self.table.focus_changed.connect(form.take_party)
        self.table.show_problem(None)
        self._show_form(form)
        form.take_keys()

    def close_form(self) -> None:
        if self.form:
            self._show_form(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Esc closes a form even after a click has taken the keys to another part of the table."""
        escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escape and event.type() == QEvent.Type.KeyPress and self.form:
            self.close_form()
            return True
        return False

    def _show_form(self, form: "Form | None") -> None:
        self.form = form
        self.table.show_form(form)
        self.changed.emit()

    def _send_form(self, intents: Sequence[Intent]) -> None:
        for intent in intents:
            if not self.send(intent):
                return
            if self.form:
                self.form.accept(intent)
        self.close_form()

    def _roll(self, intent: Intent, own_dice: bool) -> None:
        if self.send(intent, own_dice):
            self.close_form()

    def _attempt(self, change: Callable[[], object]) -> bool:
        problem, can_override = None, False
        try:
            change()
        except FogdeckError as error:
            problem = str(error)
            can_override = isinstance(error, Refused) and error.refusal is not None
        finally:
            self._repaint()  # after a failure too: the session may have caught up with another
        if self.form:
            self.form.show_problem(problem, can_override=can_override)
        self.table.show_problem(None if self.form else problem, can_override=can_override)
        return problem is None

    def _repaint(self) -> None:
        session = self.session
        self.view = session.view(self._focus)
        self.table.show_view(
            self.view, undo_label=session.undo_label, redo_label=session.redo_label
        )
        self.table.show_log(session.log())
        self.viewed.emit(self.view)
        self.changed.emit()

"""The parts of an earlier view that still hold. Most inputs change one unit out of dozens."""

from collections.abc import Mapping, Sequence

from fogdeck.engine.board import Board
from fogdeck.engine.state import Effect, GameState
from fogdeck.services.view import EffectView, GameView, UnitView


class Unchanged:
    def __init__(self, board: Board, earlier: tuple[GameState, GameView] | None) -> None:
        self._board = board
        self._effects: dict[int, tuple[Effect, EffectView]] = {}
        self._units: Mapping[int, UnitView] = {}
        self._borne: dict[int, list[EffectView]] = {}
        self._same_turn = bool(earlier and earlier[0].serial == board.state.serial)
        if earlier and _cast(earlier[0]) == _cast(board.state):
            state, view = earlier
            self._units = {unit.id: unit for unit in view.units}
            self._effects = {each.id: (state.effects[each.id], each) for each in view.effects}
            for each in view.effects:
                member = state.members.get(each.holder)
                self._borne.setdefault(member.unit if member else each.holder, []).append(each)

    def effect(self, effect: Effect) -> EffectView | None:
        was, view = self._effects.get(effect.id, (None, None))
        rule = self._board.rule_of(effect)
        reworded = rule and (rule.instead or "{" in rule.text)  # by whatever else is in force
        counts_down = effect.last is not None and not self._same_turn
        return view if was == effect and not reworded and not counts_down else None

    def unit(self, unit_id: int, effects: Sequence[EffectView]) -> UnitView | None:
        """All but its progress holds, if its own and its members' effects are as they were."""
        before = self._borne.get(unit_id, [])
        same = len(before) == len(effects) and all(each in before for each in effects)
        return self._units.get(unit_id) if same else None


def _cast(state: GameState) -> tuple[object, ...]:
    """What nearly every line of a view depends on."""
    return state.sides, state.units, state.members

"""The parts of an earlier view that still hold. Most inputs change one unit out of dozens."""

from collections.abc import Sequence

from fogdeck.engine.board import Board
from fogdeck.engine.state import Effect, GameState
from fogdeck.services.view import EffectView, GameView, UnitView


class Unchanged:
    def __init__(self, board: Board, earlier: tuple[GameState, GameView] | None) -> None:
        self._board = board
        self._effects: dict[int, tuple[Effect, EffectView]] = {}
        self._units: dict[int, UnitView] = {}
        self._borne: dict[int, list[EffectView]] = {}
        self._same_turn = bool(earlier and earlier[0].serial == board.state.serial)
        if earlier and _side_names(earlier[0]) == _side_names(board.state):
            state, view = earlier
            changed = _changed_units(state, board.state)
            self._units = {unit.id: unit for unit in view.units if unit.id not in changed}
            for each in view.effects:
                member = state.members.get(each.holder)
                bearer = member.unit if member else each.holder
                if bearer not in changed:
                    self._effects[each.id] = state.effects[each.id], each
                    self._borne.setdefault(bearer, []).append(each)

    def effect(self, effect: Effect) -> EffectView | None:
        was, view = self._effects.get(effect.id, (None, None))
        rule = self._board.rule_of(effect)
        reworded = rule and (rule.instead or "{" in rule.text)  # by whatever else is in force
        counts_down = effect.last is not None and not self._same_turn
        return view if was is effect and not reworded and not counts_down else None

    def unit(self, unit_id: int, effects: Sequence[EffectView]) -> UnitView | None:
        """All but its progress holds, if its own and its members' effects are as they were."""
        before = self._borne.get(unit_id, [])
        same = before == effects or (len(before) == len(effects) and set(before) == set(effects))
        return self._units.get(unit_id) if same else None


def _side_names(state: GameState) -> dict[int, str]:
    return {side.id: side.name for side in state.sides.values()}


def _changed_units(was: GameState, now: GameState) -> set[int]:
    """Those that are not as they were, or have a member who is not."""
    changed: set[int] = set()
    if was.units != now.units:
        changed.update(key for key, unit in was.units.items() if unit is not now.units.get(key))
    if was.members != now.members:
        changed.update(m.unit for key, m in was.members.items() if m is not now.members.get(key))
    return changed

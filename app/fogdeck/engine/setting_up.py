"""From a scenario to the state in which its first turn begins."""

from fogdeck.engine import lifetimes, roster
from fogdeck.engine.board import Board
from fogdeck.engine.errors import Refused
from fogdeck.engine.intents import Bonus, Duration
from fogdeck.engine.pack import Pack
from fogdeck.engine.scenario import SIDE_COLOURS, MarkSetup, MemberSetup, Scenario, UnitSetup
from fogdeck.engine.state import Effect, GameState, Holder, Side
from fogdeck.engine.words import listed


def set_up(pack: Pack, scenario: Scenario, seed: int, own_dice: bool) -> GameState:
    if not 2 <= len(scenario.sides) <= pack.most_sides:
        wanted = "2" if pack.most_sides == 2 else f"2 to {pack.most_sides}"
        raise Refused(f"{pack.name} is played by {wanted} sides, not {len(scenario.sides)}.")
    state = GameState(
        name=scenario.name,
        seed=seed,
        briefing=scenario.briefing,
        own_dice=own_dice,
        turn_limit=scenario.turns,
        table=Holder(traits=pack.read_traits(scenario.traits)),
        switches={key: read_switch(pack, key, value) for key, value in scenario.switches.items()},
        order=pack.order.state_type(),
    )
    board = Board(pack, state)
    for setup, colour in zip(scenario.sides, SIDE_COLOURS, strict=False):
        side = Side(
            id=state.new_id(),
            name=roster.free_name(state, setup.name, "side"),
            colour=setup.colour or colour,
            traits=pack.read_traits(setup.traits),
        )
        state.put(side)
    for side_id, setup in zip(state.sides, scenario.sides, strict=True):
        for unit in setup.units:
            _field(board, side_id, unit)
    return state


def _field(board: Board, side_id: int, setup: UnitSetup) -> None:
    unit = roster.enlist(board, side_id, setup)
    for member_id, member in zip(unit.members, setup.members, strict=True):
        for mark in member.marks:
            _mark(board, member_id, mark)
    if setup.more_members:
        board.state.change(unit.id, counted=False)
    for mark in setup.marks:
        rule = board.pack.effects.get(mark.effect)
        _mark(board, _leader(board, unit.id) if rule and rule.on == "leader" else unit.id, mark)


def _leader(board: Board, unit_id: int) -> int:
    leader = board.state.units[unit_id].leader
    return leader or roster.enlist_members(board, unit_id, (MemberSetup(),))[0].id


def _mark(board: Board, holder_id: int, mark: MarkSetup) -> None:
    """The effect is already under way, so whatever it does as it starts is not done again."""
    state, rule = board.state, board.pack.effects.get(mark.effect)
    if mark.effect and rule is None:
        raise Refused(f"“{mark.effect}” is no effect of {board.pack.name}.")
    duration = Duration("turns", mark.turns) if mark.turns else Duration()
    first, last = lifetimes.bounds(state, duration)
    effect = Effect(
        id=state.new_id(),
        holder=holder_id,
        rule=mark.effect or None,
        label=mark.label,
        span=duration.span,
        since=state.turn,
        begun=state.serial,
        first=first,
        last=last,
        count=rule.count if rule and rule.counts and mark.count is None else mark.count,
        values=mark.values,
        bonus=Bonus(board.pack.trait_id(mark.modifies), mark.by) if mark.by else None,
    )
    state.effects[effect.id] = effect


def read_switch(pack: Pack, switch_id: str, value: str) -> str:
    if switch_id not in pack.switches:
        known = listed(pack.switches, "or")
        raise Refused(f"“{switch_id}” is no house rule of this game. Choose {known}.")
    return pack.switches[switch_id].read(value)

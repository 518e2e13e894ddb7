"""A game to look at: its pack and its state. `Play` adds the means to change it."""

from typing import TYPE_CHECKING

from fogdeck.engine.errors import Refused
from fogdeck.engine.state import Effect, GameState, Member, Unit

if TYPE_CHECKING:
    from fogdeck.engine.pack import EffectRule, Pack


class Board:
    def __init__(self, pack: "Pack", state: GameState) -> None:
        self.pack = pack
        self.state = state

    def quietly(self) -> "Board":
        """The same game, on which an unknown fact takes its default instead of being asked."""
        return self

    def switch(self, switch_id: str) -> str:
        """The house rule's setting; empty where the pack has no such switch."""
        switch = self.pack.switches.get(switch_id)
        return self.state.switches.get(switch_id, switch.default) if switch else ""

    def name(self, holder_id: int) -> str:
        return self.state.holder(holder_id).name

    def in_play(self, holder_id: int) -> int:
        """The same id. Refuses one that is unknown, or whose unit or member has gone."""
        name = self.name(holder_id)
        if self.state.is_gone(holder_id):
            raise Refused(f"Out of play: {name}. Restore it first.")
        return holder_id

    def rule_of(self, effect: Effect) -> "EffectRule | None":
        return self.pack.effects.get(effect.rule or "")

    def effect_name(self, effect: Effect) -> str:
        rule = self.rule_of(effect)
        return effect.label or (rule.name if rule else effect.rule or "")

    def source(self, effect: Effect) -> str:
        return f"{self.effect_name(effect)} (turn {effect.since})"

    def is_kind(self, holder_id: int, kind_id: str) -> bool:
        """A counted unit is whatever its living members are, so a mixed one is both."""
        holder = self.state.holder(holder_id)
        if not isinstance(holder, Unit | Member):
            return False
        kinds = {holder.kind}
        if isinstance(holder, Unit) and holder.counted:
            kinds = {member.kind for member in self.state.living(holder.id)} or kinds
        return any(kind_id in (kind, *self.pack.kinds[kind].counts_as) for kind in kinds)

"""The form that rolls on any of the game's charts: its events, the weather, an oracle."""

from collections.abc import Sequence

from fogdeck.engine.intents import Intent, RollChart
from fogdeck.ui.forms.base import Form, Game
from fogdeck.ui.forms.fields import HolderChoice
from fogdeck.ui.forms.finder import Finder, Option
from fogdeck.ui.forms.holders import holders
from fogdeck.ui.kit import form


class ChartForm(Form):
    def __init__(self, game: Game, start: int) -> None:
        super().__init__("Roll on a chart", "Roll")
        everyone = holders(game.view)
        offered = (h for h in everyone.values() if h.level in ("side", "unit") and h.in_play)
        self.holder = HolderChoice("For", offered, None, nobody="Whoever the rules say")
        # The event chart comes last, since play rolls on it unasked.
        charts = (*game.pack.charts[1:], *game.pack.charts[:1])
        self.finder = Finder("Which chart?", [Option(c.id, c.name, c.dice) for c in charts])
        self.finder.chosen.connect(self.confirm)
        self.lay_out(self.finder, form(("For", self.holder)), first=self.finder.search)

    def intents(self) -> Sequence[Intent]:
        return [RollChart(self.finder.required("No chart has that name."), self.holder.value)]

"""Commands for the game as a whole: its score, its settings and its end."""

from fogdeck.cli.play.line import Line
from fogdeck.cli.play.names import choose
from fogdeck.cli.play.verbs import Verbs
from fogdeck.engine.intents import EndGame, Reopen, Score, SetDice, SetSwitch, SetTurnLimit
from fogdeck.engine.scenario import MOST_TURNS

verbs = Verbs()


@verbs("score SIDE POINTS [REASON]")
def score(line: Line) -> Score:
    """Gives a side victory points. A minus sign takes them off."""
    return Score(line.holder("side", keep=1).id, line.number(-9999, 9999), line.rest())


@verbs("dice own|app")
def dice(line: Line) -> SetDice:
    """Says who rolls from now on."""
    whose = choose(line.word(), {"own": "mine", "app": "yours"}, "setting")
    return SetDice(whose == "own")


@verbs("switch RULE CHOICE")
def switch(line: Line) -> SetSwitch:
    """Changes a house rule. The command switches lists them."""
    switches = line.session.pack.switches
    rule = choose(line.word(), {key: each.label for key, each in switches.items()}, "house rule")
    return SetSwitch(rule, switches[rule].read(line.rest(needed=True)))


@verbs("limit TURNS|none")
def limit(line: Line) -> SetTurnLimit:
    """Changes the turn limit."""
    return SetTurnLimit(None if line.skip("none") else line.number(1, MOST_TURNS))


@verbs("end-game [RESULT]")
def end_game(line: Line) -> EndGame:
    """Ends the game. With no result given, the victory points decide."""
    return EndGame(line.free_text())


@verbs("reopen")
def reopen(line: Line) -> Reopen:
    """Carries on with a game that has ended."""
    return Reopen()

"""What a command of `play` is. Each topic's module has a `Verbs` of its own."""

from collections.abc import Callable
from dataclasses import dataclass

from fogdeck.cli.play.line import Line
from fogdeck.cli.play.reply import Reply
from fogdeck.engine.intents import Intent

Reader = Callable[[Line], Intent | Reply]
"""Gives the intent to submit, or the reply itself where there is none. Its docstring is help."""


@dataclass(frozen=True, slots=True)
class Verb:
    usage: str
    help: str
    read: Reader


class Verbs(dict[str, Verb]):
    def __call__(self, usage: str) -> Callable[[Reader], Reader]:
        """Adds the decorated function, under the first word of its usage."""

        def add(read: Reader) -> Reader:
            self[usage.split()[0]] = Verb(usage, " ".join((read.__doc__ or "").split()), read)
            return read

        return add

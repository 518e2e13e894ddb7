"""Turns a pack's TOML into a Pack, or says where it is wrong and how to mend it."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from fogdeck.engine.errors import FogdeckError
from fogdeck.engine.pack import PACK_FORMAT, Pack
from fogdeck.packs.checking import Mistake, Place, mistakes_in
from fogdeck.packs.text import read_toml

_MOST_SHOWN = 10


class PackError(FogdeckError):
    """`problems` has one line for each mistake."""

    def __init__(self, problems: list[str]) -> None:
        more = len(problems) - _MOST_SHOWN
        super().__init__("\n".join(problems[:_MOST_SHOWN] + [f"And {more} more."] * (more > 0)))
        self.problems = problems


def read_pack(path: Path) -> Pack:
    return pack_from_document(read_toml(path), str(path))


def pack_from_document(document: dict[str, Any], origin: str) -> Pack:
    """`origin` names the file or the saved game, for error messages."""
    written_for = document.get("format", PACK_FORMAT)
    if isinstance(written_for, int) and written_for > PACK_FORMAT:
        raise PackError([f"{origin} was written for a newer Fogdeck. Update Fogdeck to use it."])
    try:
        pack = Pack.model_validate(document)
        mistakes = list(mistakes_in(pack))
    except ValidationError as invalid:
        mistakes = [_explained(error) for error in invalid.errors()]
    if mistakes:
        lines = (f"{origin}{_spelt_out(each.place, document)}: {each.remedy}" for each in mistakes)
        raise PackError(list(dict.fromkeys(lines)))
    return pack.model_copy(update={"document": document})


def _explained(error: ErrorDetails) -> Mistake:
    place = error["loc"]
    match error["type"]:
        case "missing":
            return Mistake(place[:-1], f"“{place[-1]}” is missing. Add it.")
        case "extra_forbidden":
            return Mistake(place[:-1], f"“{place[-1]}” is no key here. Check its spelling.")
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return Mistake(place, message.rstrip(".") + ".")


def _spelt_out(place: Place, document: Any) -> str:
    """Such as: , charts 1 (“Weather”), results 3 (“Sleet”), steps 2."""
    said, here = "", document
    for step in place:
        if isinstance(step, int) and isinstance(here, list) and step < len(here):
            here = here[step]
            name = here.get("name") if isinstance(here, dict) else None
            said += f" {step + 1}" + (f" (“{name}”)" if name else "")
        elif isinstance(here, dict) and step in here:
            here = here[step]
            said += f", {step}"
    return said

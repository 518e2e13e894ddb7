"""Names for files, made from a player's words, that every system accepts."""

import re
import unicodedata

_LONGEST_STEM = 50  # letters, of up to four bytes each
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)


def is_reserved(stem: str) -> bool:
    """Whether Windows would take the file for a device, whatever its suffix."""
    return bool(_DEVICES.fullmatch(stem))


def file_stem(title: str, what: str) -> str:
    """In the title's own script. `what` it is ("report") helps out a title that will not do."""
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in title)
    stem = "-".join("".join(kept).split())[:_LONGEST_STEM].rstrip("-")
    return f"{stem}-{what}".lstrip("-") if not stem or is_reserved(stem) else stem

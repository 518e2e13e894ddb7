"""Words that must stay on one line."""

from fogdeck.ui.kit import Role
from fogdeck.ui.kit.painting import TextBlock, elided, wrapped


def fitted(text: str, roles: tuple[Role, ...], width: int) -> TextBlock:
    """In the first of the roles that fits; failing all, cut short."""
    role = next((each for each in roles if wrapped(text, each).width <= width), roles[-1])
    return elided(text, role, width)

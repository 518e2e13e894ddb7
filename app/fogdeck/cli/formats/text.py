from fogdeck.cli.speech import entry_lines
from fogdeck.services.session import Session


def render(session: Session) -> str:
    lines = [f"{session.name} ({session.pack.name})"]
    for entry in session.log():
        if entry.kind == "turn":
            lines.append("")
        lines += entry_lines(entry)
    return "\n".join(lines)

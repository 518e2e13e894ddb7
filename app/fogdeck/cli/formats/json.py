import json

from fogdeck.cli.records import entry_record
from fogdeck.services.session import Session


def render(session: Session) -> str:
    return json.dumps([entry_record(entry) for entry in session.log()], indent=2)

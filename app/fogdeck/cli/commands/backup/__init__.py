from fogdeck.cli.root import LazyGroup

command = LazyGroup(package=__name__, help="List, make and restore backups of the saved games.")

from fogdeck.cli.root import LazyGroup

command = LazyGroup(package=__name__, help="Carry a finished game's survivors into the next.")

from fogdeck.cli.root import LazyGroup

command = LazyGroup(package=__name__, help="List, show, check and add rule packs.")

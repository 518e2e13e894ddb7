from fogdeck.cli.root import LazyGroup

command = LazyGroup(package=__name__, help="List and show rule packs.")

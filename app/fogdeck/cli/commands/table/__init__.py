from fogdeck.cli.root import LazyGroup

command = LazyGroup(package=__name__, help="Read your own tables.")

from fogdeck.cli.root import LazyGroup

command = LazyGroup(package=__name__, help="Read rosters, and keep forces to use again.")

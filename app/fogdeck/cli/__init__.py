"""The command line. Each command is a module of `commands`, loaded when it is called."""

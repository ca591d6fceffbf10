"""The commands, each loaded only when it runs. `scuffle.cli.COMMANDS` says which module has which."""

"""The `clasifica` command and its subcommands."""

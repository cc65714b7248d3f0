"""The installed command's entry point."""

import os
import sys


def main() -> int:
    # `PYTHONPATH=$PYTHONPATH:…` often puts the working folder ahead of everything, where
    # someone's own engine.py or numpy.py would shadow ours.
    sys.path.sort(key=lambda entry: os.path.exists(entry) and os.path.samefile(entry, os.curdir))
    from tui import cli

    return cli.main()

"""The `fewest` command."""

import signal
import sys

from fewest import _native


def main() -> int:
    # The command attends to Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["fewest", *sys.argv[1:]])

"""A spare on a system like Windows, which has neither fork nor timers and masks for signals."""

import signal
import sys

from coursekit.sandbox import spare

if __name__ == "__main__":
    for name in ("setitimer", "pthread_sigmask", "SIGVTALRM", "SIGPROF", "SIGALRM"):
        vars(signal).pop(name, None)
    spare.main(sys.argv[1])

"""`python -m oddsmith` is the command, for when pip's folder of scripts is not on the PATH."""

import os
import subprocess
import sys

from ._command import executable

if __name__ == "__main__":
    command = [executable(), *sys.argv[1:]]
    # Windows has no true exec: the shell would go on at once, and lose the exit status.
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execvp(command[0], command)

"""Runs the command, and turns what it says into exceptions and warnings."""

import contextlib
import importlib.metadata
import inspect
import os
import re
import subprocess
import tempfile
import warnings
from collections.abc import Callable, Mapping, Sequence

POLL_SECONDS = 0.1


class OddsmithError(Exception):
    """Bad input, a fault in a fight, or a file that could not be written, with the command's own message."""


class OddsmithWarning(UserWarning):
    """Something in a scenario or a result that may not be as was meant."""


def executable() -> str:
    """The one that was installed with this package. A checkout uses the one on the PATH."""
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        for file in importlib.metadata.files("oddsmith") or []:
            if file.name in ("oddsmith", "oddsmith.exe") and os.path.isfile(str(file.locate())):
                return str(file.locate())
    return "oddsmith"


def execute(
    arguments: Sequence[str],
    scenario: str = "",
    variables: Mapping[str, str] | None = None,
    is_wanted: Callable[[], bool] = lambda: True,
) -> subprocess.CompletedProcess[str]:
    """`scenario` is its standard input. An interrupt stops it, and so does `is_wanted` turning false."""
    command = [executable(), *arguments]
    environment = {**os.environ, "NO_COLOR": "1", **(variables or {})}
    with tempfile.TemporaryFile() as source:
        source.write(scenario.encode())
        source.seek(0)
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, stdin=source, stdout=pipe, stderr=pipe, env=environment, encoding="utf-8"
        ) as process:
            try:
                while is_wanted():
                    # In short waits, since Windows cannot interrupt a long one.
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        stdout, stderr = process.communicate(timeout=POLL_SECONDS)
                        return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)
                raise InterruptedError
            finally:
                process.terminate()
                process.wait()


def messages(stderr: str, kind: str) -> list[str]:
    """Those that start with `kind`, which is `error` or `warning`, each with the lines that it quotes."""
    parts = re.split(r"^(error|warning): ", stderr, flags=re.MULTILINE)
    return [text.rstrip() for start, text in zip(parts[1::2], parts[2::2], strict=True) if start == kind]


def warn(stderr: str) -> None:
    # A warning is shown once for each line of code, so it must name the caller's line and not ours.
    files = [frame.filename for frame in inspect.stack(0)]
    depth = next((depth for depth, file in enumerate(files) if os.path.dirname(file) != os.path.dirname(__file__)), 0)
    for message in messages(stderr, "warning"):
        warnings.warn(message, OddsmithWarning, stacklevel=depth + 1)


def error_of(failure: subprocess.CalledProcessError) -> OddsmithError:
    return OddsmithError("\n\n".join(messages(failure.stderr, "error")) or f"{failure}\n{failure.stderr}".strip())

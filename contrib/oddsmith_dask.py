"""Runs the shards of an oddsmith run or sweep on a Dask cluster, and merges them here.

    python oddsmith_dask.py --scheduler ADDRESS --shards 64 run boss.toml -n 1e10 -- --out reports/boss

Flags after `--` go to `oddsmith merge`. This is `client=` of the Python package, as a command. It needs that package
installed, or the checkout around it.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from distributed import Client, Future, KilledWorker

sys.path.append(str(Path(__file__).resolve().parents[1] / "python"))

from oddsmith import _cluster, _command

# Scripts that import this file have always had these.
RETRIES = _cluster.RETRIES
play_shard = _cluster.play_shard


def oddsmith(*arguments: str, folder: str | None = None) -> str:
    """What the command prints. Its warnings go on to standard error, and a failure raises CalledProcessError."""
    command = [_command.executable(), *arguments]
    ran = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=True)
    sys.stderr.write(ran.stderr)
    return ran.stdout


def submit(client: Client, command: str, file: Path, flags: Sequence[str], shards: int) -> list["Future[bytes]"]:
    scenario, warnings = _cluster.whole_scenario(str(file))
    sys.stderr.write(warnings)
    return _cluster.submit(client, command, scenario, flags, shards)


def merge(shards: Sequence["Future[bytes]"], flags: Sequence[str]) -> str:
    """What `oddsmith merge` prints."""
    with tempfile.TemporaryDirectory() as folder:
        return oddsmith("merge", *_cluster.collect(shards, Path(folder)), *flags)


def main(arguments: list[str]) -> None:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scheduler", required=True, help="the address of the Dask scheduler")
    parser.add_argument("--shards", type=int, default=16)
    parser.add_argument("command", choices=["run", "sweep"])
    parser.add_argument("file", type=Path)
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="flags for the run or sweep")
    given = parser.parse_args(arguments[:split])
    with Client(given.scheduler) as client:
        try:
            shards = submit(client, given.command, given.file, given.flags, given.shards)
            print(merge(shards, arguments[split + 1 :]), end="")
        except subprocess.CalledProcessError as failure:
            sys.stderr.write(failure.stderr)
            # A negative code is the signal that killed it, which left it no time for a message.
            sys.exit(failure.returncode if failure.returncode > 0 else f"error: {failure}")
        except (OSError, KilledWorker) as failure:
            sys.exit(f"error: {failure}")


if __name__ == "__main__":
    main(sys.argv[1:])

"""Spreads a run or a sweep over a Dask cluster.

No disk is shared: the scenario goes out as text, and each shard comes back as bytes.
"""

import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import cloudpickle
from distributed import Client, Future, as_completed, get_worker

from . import _command

# A shard may be killed through no fault of its own, as when its machine runs short of memory.
RETRIES = 2
# More than one, so that a slow or lost worker holds up little.
SHARDS_PER_WORKER = 4

# This code travels with each shard, so a worker needs only the command.
cloudpickle.register_pickle_by_value(_command)
cloudpickle.register_pickle_by_value(sys.modules[__name__])


def whole_scenario(file: str, text: str = "") -> tuple[str, str]:
    """The scenario as one text, with all that it includes, and the command's standard error."""
    ran = _command.execute(["validate", file, "--json"], text)
    ran.check_returncode()
    return json.loads(ran.stdout)["scenarios"][0]["toml"], ran.stderr


def play_shard(command: str, scenario: str, flags: Sequence[str], shard: str) -> bytes:
    """A failure raises CalledProcessError."""
    task = get_worker().state.tasks[get_worker().get_current_task()]
    with tempfile.TemporaryDirectory() as folder:
        arguments = [command, "-", *flags, "--shard", shard, "--out", folder]
        # Dask only marks a running task as cancelled.
        _command.execute(arguments, scenario, is_wanted=lambda: task.state != "cancelled").check_returncode()
        return Path(folder, "shard.json").read_bytes()


def submit(client: Client, command: str, scenario: str, flags: Sequence[str], shards: int) -> list["Future[bytes]"]:
    """A shard is a pure function of its arguments, so Dask can play again any that fails or is lost."""

    # Dask would send a function of the module by its name, and this one goes by value.
    def play(shard: str) -> bytes:
        return play_shard(command, scenario, flags, shard)

    return [client.submit(play, f"{number}/{shards}", retries=RETRIES, pure=False) for number in range(1, shards + 1)]


def collect(shards: Sequence["Future[bytes]"], folder: Path) -> list[str]:
    """Saves the shards, and gives their files. A failure or an interrupt stops the rest."""
    files = [folder / f"shard-{number}.json" for number in range(len(shards))]
    try:
        for file, shard in zip(files, as_completed(shards), strict=True):
            file.write_bytes(shard.result())
    except BaseException:
        shards[0].client.cancel(shards)
        raise
    return list(map(str, files))

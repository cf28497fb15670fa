"""One call of a command, from Python's values to all that it gave."""

import json
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _command
from ._arguments import Looks, Options, Scenario, SweepOptions, flags, source
from ._results import Output

if TYPE_CHECKING:
    from distributed import Client

# The flags that `merge` heeds, and the shards need not.
SHOWING = Looks.__optional_keys__ | (SweepOptions.__optional_keys__ - Options.__optional_keys__)
# A target that is out of reach still gives a result.
UNMET = 1


def call(
    command: str,
    scenario: Scenario,
    options: Mapping[str, Any],
    client: "Client | None" = None,
    shards: int | None = None,
) -> Output:
    if client is None and shards is not None:
        raise TypeError("shards= needs client=")
    if client is None:
        file, text = source(scenario)
        return output_of([command, file], text, options)
    with tempfile.TemporaryDirectory() as folder:
        files = play_on(client, shards, command, scenario, options, Path(folder))
        shown = {name: value for name, value in options.items() if name in SHOWING}
        return output_of(["merge", *files], "", shown)


def play_on(
    client: "Client", shards: int | None, command: str, scenario: Scenario, options: Mapping[str, Any], folder: Path
) -> list[str]:
    from . import _cluster

    if options.get("per_fight"):
        raise TypeError("per_fight= cannot go with client=")
    if shards is None:
        shards = _cluster.SHARDS_PER_WORKER * max(1, len(client.nthreads()))
    if shards < 1:
        raise ValueError("shards= must be at least 1")
    playing = [*flags({name: value for name, value in options.items() if name not in SHOWING}), "--no-report"]
    try:
        whole, stderr = _cluster.whole_scenario(*source(scenario))
        _command.warn(stderr)
        return _cluster.collect(_cluster.submit(client, command, whole, playing, shards), folder)
    except subprocess.CalledProcessError as failure:
        raise _command.error_of(failure) from None


def output_of(start: Sequence[str], text: str, options: Mapping[str, Any]) -> Output:
    """`start` is the command with the arguments that are no flags."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        report = Path(options.get("out") or folder / "report")
        arguments = [start[0], *flags({**options, "out": report}), "--json", "--quiet", "--", *start[1:]]
        ran = _command.execute(arguments, text, {"ODDSMITH_NOTEBOOK": name})
        _command.warn(ran.stderr)
        if ran.returncode not in (0, UNMET) or not ran.stdout:
            raise _command.error_of(subprocess.CalledProcessError(ran.returncode, ran.args, stderr=ran.stderr))
        shown = [(folder / file).read_text(encoding="utf-8") for file in ("result.txt", "result.html")]
        return Output(json.loads(ran.stdout), shown[0], shown[1], parquet_in(report, start[0]))


def parquet_in(report: Path, command: str) -> dict[str, bytes]:
    """The folder may hold a user's own files too, so this goes by the report's list."""
    written = (report / ".oddsmith").read_text(encoding="utf-8").splitlines()
    tables = [name.removesuffix(".parquet") for name in written if name.endswith(".parquet")]
    tables.sort(key=lambda table: (table not in (command, "summary", "sweep"), table))
    return {table: (report / f"{table}.parquet").read_bytes() for table in tables}

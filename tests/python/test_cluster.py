import os
import signal
import subprocess
import sys
from pathlib import Path

import oddsmith_dask
import pytest
from distributed import Client, LocalCluster, wait

ROOT = Path(__file__).parents[2]
LADDER = ROOT / "scenarios/bridge/ladder.toml"
AS_JSON = ["--json", "--no-report"]


@pytest.fixture
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_a_run_survives_a_worker_that_is_killed_midway(client):
    flags = ["-n", "2M", "--threads", "1"]
    victim = next(iter(client.run(os.getpid).values()))
    shards = oddsmith_dask.submit(client, "run", LADDER, flags, 12)
    wait(shards, return_when="FIRST_COMPLETED")
    assert not all(shard.done() for shard in shards)
    os.kill(victim, signal.SIGKILL)
    assert oddsmith_dask.merge(shards, AS_JSON) == oddsmith_dask.oddsmith("run", str(LADDER), *flags, *AS_JSON)
    assert victim not in client.run(os.getpid).values()


def test_the_script_gives_the_unsplit_sweep(client):
    sweep = ["sweep", str(LADDER), "--vary", "@crew", "--vary", "enemy.attack=4..6", "-n", "5k"]
    driver = [sys.executable, oddsmith_dask.__file__, "--scheduler", client.scheduler.address, "--shards", "4"]
    merged = subprocess.run([*driver, *sweep, "--", *AS_JSON], capture_output=True, text=True, check=True)
    assert merged.stdout == oddsmith_dask.oddsmith(*sweep, *AS_JSON)

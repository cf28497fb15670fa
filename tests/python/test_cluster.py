import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import oddsmith_dask
import pytest
from distributed import Client, LocalCluster, wait

import oddsmith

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


def drive(client, *arguments):
    driver = [sys.executable, oddsmith_dask.__file__, "--scheduler", client.scheduler.address, "--shards", "4"]
    return subprocess.run([*driver, *arguments, "--", *AS_JSON], capture_output=True, text=True, check=False)


def kill_the_second_shard(client, folder, times):
    """Puts an oddsmith on the workers' PATH that dies of SIGKILL the first few times that it is given shard 2/4."""
    (folder / "kills").touch()
    (folder / "oddsmith").write_text(
        f"""#!/bin/sh
        case "$*" in *"--shard 2/4"*)
            if [ $(wc -l < '{folder}/kills') -lt {times} ]; then echo >> '{folder}/kills'; kill -KILL $$; fi
        esac
        exec '{shutil.which("oddsmith")}' "$@"
        """
    )
    (folder / "oddsmith").chmod(0o755)
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    client.run(lambda: os.environ.update(PATH=path))


def test_a_killed_shard_is_played_again(client, tmp_path):
    kill_the_second_shard(client, tmp_path, times=2)
    run = ["run", str(LADDER), "-n", "5k"]
    assert drive(client, *run).stdout == oddsmith_dask.oddsmith(*run, *AS_JSON)
    assert (tmp_path / "kills").read_text() == "\n\n"


def test_a_shard_that_is_always_killed_is_named_with_its_signal(client, tmp_path):
    kill_the_second_shard(client, tmp_path, times=100)
    ran = drive(client, "run", str(LADDER), "-n", "5k")
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "2/4" in ran.stderr and "SIGKILL" in ran.stderr


def test_bad_input_gives_oddsmith_s_own_message_and_status(client):
    ran = drive(client, "run", str(LADDER), "--set", "enemy.atack=3")
    assert ran.returncode == 2 and "atack" in ran.stderr
    assert "Traceback" not in ran.stderr and not ran.stderr.endswith("\n\n")


def test_the_script_gives_the_unsplit_sweep(client):
    sweep = ["sweep", str(LADDER), "--vary", "@crew", "--vary", "enemy.attack=4..6", "-n", "5k"]
    assert drive(client, *sweep).stdout == oddsmith_dask.oddsmith(*sweep, *AS_JSON)


def test_a_client_gives_the_result_of_one_machine(client):
    options = {"fights": 30_001, "seed": 5, "set": {"enemy.hp": 19}, "variant": {"crew": "five"}, "lang": "nb"}
    spread, alone = (oddsmith.run(LADDER, client=where, **options) for where in (client, None))
    assert (spread.json, repr(spread)) == (alone.json, repr(alone))
    assert spread.to_polars("damage").equals(alone.to_polars("damage"))

    table = {"vary": {"@crew": "all", "enemy.attack": [4, 9]}, "metric": "length.mean", "sort": True, "precision": 0.02}
    spread, alone = (oddsmith.sweep(LADDER, client=where, **table) for where in (client, None))
    assert (spread.json, repr(spread)) == (alone.json, repr(alone))


def test_a_client_raises_the_error_of_one_machine(client):
    with pytest.raises(oddsmith.OddsmithError, match="did you mean `attack`"):
        oddsmith.run(LADDER, fights=1000, set={"enemy.atack": 3}, client=client)


def test_an_interrupt_stops_the_workers_too(client):
    def shards_playing():
        import psutil

        return len(psutil.Process().children())

    def wait_until(is_so):
        deadline = time.monotonic() + 60
        while not is_so(sum(client.run(shards_playing).values())):
            assert time.monotonic() < deadline
            time.sleep(0.1)

    def interrupt():
        wait_until(lambda playing: playing == 2)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        oddsmith.run(LADDER, fights=10**12, client=client)
    wait_until(lambda playing: playing == 0)

"""The wheel that `maturin build --release` made, and the action with a release on the disk."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
WHEELS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "wheels")
VERSION = subprocess.check_output(["oddsmith", "--version"], text=True).split()[1]
BARE = {"PATH": os.defpath}


@pytest.fixture(scope="module")
def wheel():
    return max(WHEELS.glob(f"oddsmith-{VERSION}-*.whl"), key=os.path.getmtime)


def test_the_wheel_works_in_a_fresh_environment(wheel, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    scripts = tmp_path / "env/bin"
    outside = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run([scripts / "pip", "install", "--quiet", wheel], env=outside, check=True)

    def output(program, *arguments):
        return subprocess.check_output([scripts / program, *arguments], cwd=tmp_path, env=BARE)

    output("oddsmith", "new", "melee", "duel.toml")
    wins = json.loads(output("oddsmith", "run", "duel.toml", "--json"))["metrics"]["win.town"]["value"]
    script = "import oddsmith; print(oddsmith.run('duel.toml').metrics['win.town'].value)"
    assert float(output("python", "-c", script)) == wins
    assert (tmp_path / "reports/duel/report.html").exists()
    assert list(tmp_path.glob("env/lib/*/site-packages/oddsmith/py.typed"))


@pytest.fixture(scope="module")
def server(wheel, tmp_path_factory):
    """A folder that is laid out as GitHub serves a release."""
    root = tmp_path_factory.mktemp("server")
    release = root / f"team/oddsmith/releases/download/v{VERSION}"
    release.mkdir(parents=True)
    subprocess.run(
        [sys.executable, ROOT / ".github/archive.py", shutil.copy(wheel, release), "Linux", "X64"], check=True
    )
    sums = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in release.iterdir()]
    (release / "SHA256SUMS").write_text("".join(sums))
    return root


def run_action(server, folder, check, version=""):
    """Runs the action's steps as a runner does, and gives the last that ran."""
    (folder / "path").write_text("")
    job = {
        "GITHUB_ACTION_PATH": str(ROOT),
        "GITHUB_SERVER_URL": server.as_uri(),
        "GITHUB_PATH": str(folder / "path"),
        "GITHUB_STEP_SUMMARY": str(folder / "summary"),
        "RUNNER_TEMP": str(folder),
        "RUNNER_OS": "Linux",
        "RUNNER_ARCH": "X64",
    }
    given = {"REPOSITORY": "team/oddsmith", "VERSION": version, "ARGUMENTS": check}
    for step in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]:
        path = os.pathsep.join([*(folder / "path").read_text().splitlines(), os.defpath])
        variables = {**job, **{name: given[name] for name in step["env"]}, "PATH": path}
        shell = ["bash", "-eo", "pipefail", "-c", step["run"]]
        ran = subprocess.run(shell, cwd=folder, env=variables, capture_output=True, text=True, check=False)
        if ran.returncode:
            break
    return ran


def test_the_action_installs_a_release_and_runs_the_gate(server, tmp_path):
    duel = tmp_path / "my duel.toml"
    subprocess.run(["oddsmith", "new", "melee", duel], check=True)
    subprocess.run(["oddsmith", "check", duel, "--baseline", tmp_path / "balance.lock", "--update"], check=True)
    check = "'my duel.toml'\n--baseline balance.lock\n"
    assert run_action(server, tmp_path, check).returncode == 0
    duel.write_text(duel.read_text().replace("hp = 32", "hp = 60"))
    assert run_action(server, tmp_path, check).returncode == 1
    assert "went from 32 to 60" in (tmp_path / "summary").read_text()


def test_the_action_refuses_a_release_that_is_missing_or_damaged(server, tmp_path):
    missing = run_action(server, tmp_path, ".", version="9.9.9")
    assert missing.returncode == 1 and "9.9.9 could not be fetched" in missing.stdout

    damaged = shutil.copytree(server, tmp_path / "damaged")
    next(damaged.rglob("*.tar.gz")).write_bytes(b"something else")
    refused = run_action(damaged, tmp_path, ".")
    assert refused.returncode == 1 and "checksum" in refused.stdout

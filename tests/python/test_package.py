"""The package, on every system that has a wheel. It needs nothing but pytest."""

import _thread
import json
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import pytest

import oddsmith

SCENARIOS = Path(__file__).parents[2] / "scenarios"
DUEL = SCENARIOS / "melee/knight_vs_raider.toml"
LADDER = SCENARIOS / "bridge/ladder.toml"
WINS = 'win."Bjørn"'
COINS = {
    "rules": "custom",
    "units": {"a": {"side": "Bjørn", "hp": 1}, "b": {"side": "b", "hp": 1}},
    "actions": {"attack": {"do": "if d2 == 1 {\n  hurt(target, 1)\n}"}},
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def command(*arguments):
    line = [sys.executable, "-m", "oddsmith", *map(str, arguments), "--no-report"]
    return subprocess.run(line, capture_output=True, encoding="utf-8", check=True).stdout


def test_a_run_is_the_command_s_and_leaves_no_files(folder):
    result = oddsmith.run(DUEL, fights=1e4, seed=3, set={"fighters.knight.hp": 35, "fighters.knight.shield": None})
    flags = ["-n", "10000", "--seed", "3", "--set", "fighters.knight.hp=35", "--set", "fighters.knight.shield=none"]
    assert result.json == json.loads(command("run", DUEL, *flags, "--json"))
    assert f"{result}\n" == command("run", DUEL, *flags)
    wins = result.metrics["win.heroes"]
    assert wins.low < wins.value == result.json["metrics"]["win.heroes"]["value"] < wins.high
    assert list(folder.iterdir()) == []


def test_a_dict_is_the_file_that_has_its_keys(monkeypatch):
    monkeypatch.chdir(LADDER.parent)
    keys = tomllib.loads(LADDER.read_text(encoding="utf-8"))
    assert oddsmith.run(keys, fights=2000).json == oddsmith.run(LADDER, fights=2000).json


def test_exact_odds_are_right():
    # The first to act wins 1/2 + 1/8 + 1/32 and so on.
    odds = oddsmith.run({**COINS, "phases": {"combat": {"order": "listed"}}}, exact=True)
    assert float(odds.metrics[WINS]) == pytest.approx(2 / 3)


def test_a_sweep_takes_ranges_and_lists():
    vary = {"fighters.knight.hp": range(20, 41, 10), "fighters.knight.shield": [None, "large"]}
    table = oddsmith.sweep(DUEL, vary=vary, fights=2000)
    assert [cell.set["fighters.knight.hp"] for cell in table.cells] == [20, 20, 30, 30, 40, 40]
    last = oddsmith.run(DUEL, fights=2000, set=table.cells[-1].set)
    assert table.metrics["win.heroes"][-1] == last.metrics["win.heroes"]


def test_a_cell_of_a_variant_axis_goes_back_into_a_run():
    cell = oddsmith.sweep(LADDER, vary={"@foe": ["frigate"]}, fights=2000).cells[0]
    assert oddsmith.run(LADDER, fights=2000, set=cell.set).metrics["win.crew"] == cell.metrics["win.crew"]


def test_tuned_values_go_back_into_a_run():
    tuned = oddsmith.tune(LADDER, vary={"enemy.hp": range(10, 31)}, target={"win.crew": (0.6, 0.7)})
    assert tuned.reached and 0.6 < oddsmith.run(LADDER, set=tuned.set).metrics["win.crew"].value < 0.7
    assert not oddsmith.tune(LADDER, vary={"enemy.hp": [29, 30]}, target={"win.crew": 0.99}).reached

    steps = oddsmith.tune(LADDER, {"enemy.attack": range(4, 12)}, {"win.crew": (0.3, 0.75)}, each="crew", fights=5000)
    assert len(steps.metrics["win.crew"]) == 3 and steps.set["enemy.attack"] == sorted(steps.set["enemy.attack"])


@pytest.mark.parametrize(
    ("study", "metric"),
    [
        (lambda: oddsmith.compare(COINS, b_set={"units.a.hp": 2}, fights=2000), WINS),
        (lambda: oddsmith.compare(COINS, Path("stronger.toml"), fights=2000), WINS),
        (lambda: oddsmith.weights(DUEL, stat=["fighters.knight.attack"], fights=50_000), "fighters.knight.attack"),
        (lambda: oddsmith.audit(DUEL, fights=1000), "win.heroes"),
        (lambda: oddsmith.train(DUEL, "knight", tries=20, fights=1000), "after"),
        (lambda: oddsmith.price(SCENARIOS / "custom/fighter_screen.toml", fights=20), "cruiser"),
        (lambda: oddsmith.tournament(SCENARIOS / "custom/fighter_screen.toml", kinds=True, fights=500), "cruiser"),
        (lambda: oddsmith.solve(SCENARIOS / "bridge/worked_example.toml"), "best"),
        (lambda: oddsmith.attack(DUEL, by="knight", on="raider"), "full_hit"),
    ],
)
@pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")
def test_each_study_has_metrics_a_table_and_a_page(study, metric):
    stronger = 'rules = "custom"\nactions.attack.do = "hurt(target, d2 - 1)"\n'
    units = 'units = { a = { side = "Bjørn", hp = 3 }, b = { side = "b", hp = 1 } }'
    Path("stronger.toml").write_text(stronger + units, encoding="utf-8")
    result = study()
    assert result.metrics[metric].low > 0
    assert result.tables and "<table" in result._repr_html_()


def test_the_page_has_a_chart_and_keeps_text_as_text():
    page = oddsmith.run({**COINS, "name": "<script>alert(1)</script>"}, fights=100)._repr_html_()
    assert "<img" in page and "&lt;script&gt;" in page and "<script" not in page


def test_out_keeps_the_report(folder):
    oddsmith.run(COINS, fights=100, per_fight=True, out=folder / "kept")
    assert {"report.html", "fights.parquet"} < {file.name for file in (folder / "kept").iterdir()}


@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        (DUEL, {"set": {"fighters.knight.weapon": "longswrod"}}, "did you mean `longsword`"),
        ({**COINS, "unit": {}}, {}, "did you mean `units`"),
        ("-missing.toml", {}, "missing.toml"),
        (DUEL, {"fights": -1}, "--fights"),
    ],
)
def test_bad_input_raises_the_command_s_message(scenario, options, message):
    with pytest.raises(oddsmith.OddsmithError, match=message):
        oddsmith.run(scenario, **options)


@pytest.mark.parametrize("options", [{"fihgts": 5}, {"format": "md"}, {"shards": 2}])
def test_no_keyword_is_ignored(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        oddsmith.run(DUEL, **options)


def test_a_warning_names_the_caller_s_line():
    with pytest.warns(oddsmith.OddsmithWarning, match="two") as caught:
        oddsmith.run(DUEL, fights=100, set={"fighters.knight.weapon": "halberd"})
    assert {warning.filename for warning in caught} == {__file__}


def test_an_interrupt_stops_the_command(monkeypatch):
    started = []

    class Watched(subprocess.Popen):
        def communicate(self, *arguments, **keywords):
            if not started:
                started.append(self)
                threading.Timer(0.3, _thread.interrupt_main).start()
            return super().communicate(*arguments, **keywords)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    with pytest.raises(KeyboardInterrupt):
        oddsmith.run(DUEL, fights=10**12)
    assert started[0].returncode not in (None, 0)

"""The package with the libraries of a notebook."""

from pathlib import Path

import nbformat
import numpy
import pandas
import pytest
from nbclient import NotebookClient

import oddsmith

ROOT = Path(__file__).parents[2]
DUEL = ROOT / "scenarios/melee/knight_vs_raider.toml"


def test_the_example_runs_anywhere_and_shows_tables_and_charts(tmp_path):
    notebook = nbformat.read(ROOT / "examples/notebook.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    pages = [output.get("data", {}).get("text/html", "") for output in outputs]
    assert sum("<table" in page and "<img" in page for page in pages) >= 3
    assert [output for output in outputs if output.get("name") == "stderr"] == []


def test_frames_hold_the_metrics():
    result = oddsmith.run(DUEL, fights=500, per_fight=True)
    values = {name: estimate.value for name, estimate in result.metrics.items()}
    assert dict(result.to_polars().select("metric", "value").rows()) == values
    assert result.to_pandas().set_index("metric")["value"].to_dict() == values
    assert (result.to_pandas("fights")["winner"] == "heroes").mean() == values["win.heroes"]
    with pytest.raises(KeyError, match="lengths"):
        result.to_polars("length")


def test_values_may_come_from_numpy_and_pandas():
    expected = oddsmith.sweep(DUEL, {"fighters.knight.hp": [20, 30]}, fights=500).json
    for steps in numpy.arange(20, 40, 10), pandas.Series([20, 30]):
        assert oddsmith.sweep(DUEL, {"fighters.knight.hp": steps}, fights=numpy.int64(500)).json == expected


def test_the_manual_s_code_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    names = {}
    for block in page.split("```python\n")[1:]:
        exec(block.split("```")[0], names)  # noqa: S102
    assert names["tuned"].reached and names["result"].json["fights"] == 10_000_000

"""What the functions return."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    import pandas
    import polars


class Estimate(dict[str, Any]):
    """A figure with its 95% interval. It is the JSON's own dict, with attributes for the three numbers."""

    @property
    def value(self) -> float:
        return float(self["value"])

    @property
    def low(self) -> float:
        return float("-inf" if self["low"] is None else self["low"])

    @property
    def high(self) -> float:
        return float("inf" if self["high"] is None else self["high"])

    def __float__(self) -> float:
        return self.value


Metrics = dict[str, Estimate]
M = TypeVar("M")


def estimates(entries: Mapping[str, Any]) -> Metrics:
    """Those of the entries that are estimates."""
    return {name: Estimate(entry) for name, entry in entries.items() if isinstance(entry, dict) and "low" in entry}


class Output(NamedTuple):
    """All that a command gave."""

    json: dict[str, Any]
    text: str
    html: str
    parquet: dict[str, bytes]
    """By table, with the main one first."""


@dataclass(frozen=True, repr=False)
class Result(Generic[M]):
    """It prints as the command's tables, and shows with its charts in a notebook."""

    metrics: M
    _output: Output

    @property
    def json(self) -> dict[str, Any]:
        """What the command gives with `--json`."""
        return self._output.json

    @property
    def tables(self) -> list[str]:
        """The names that `to_pandas` and `to_polars` take. The first is their default."""
        return list(self._output.parquet)

    def to_pandas(self, table: str | None = None) -> "pandas.DataFrame":
        """One of the report's Parquet files. It needs pandas and pyarrow."""
        import pandas

        return pandas.read_parquet(self._parquet(table))

    def to_polars(self, table: str | None = None) -> "polars.DataFrame":
        """One of the report's Parquet files. It needs polars."""
        import polars

        return polars.read_parquet(self._parquet(table))

    def _parquet(self, table: str | None) -> io.BytesIO:
        if table is not None and table not in self.tables:
            raise KeyError(f"there is no table {table!r}; choose from: {', '.join(self.tables)}")
        return io.BytesIO(self._output.parquet[table or self.tables[0]])

    def __repr__(self) -> str:
        return self._output.text.rstrip()

    def _repr_html_(self) -> str:
        # The classes keep a notebook from reading a name with two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{self._output.html}</div>'


class Cell(NamedTuple):
    """One combination of values, and its figures."""

    set: dict[str, Any]
    metrics: Metrics


def cells_of(entries: list[dict[str, Any]]) -> list[Cell]:
    return [Cell(entry["set"], estimates(entry["metrics"])) for entry in entries]


def by_metric(cells: list[Cell]) -> dict[str, list[Estimate | None]]:
    names = dict.fromkeys(name for cell in cells for name in cell.metrics)
    return {name: [cell.metrics.get(name) for cell in cells] for name in names}


class Sweep(Result[dict[str, list[Estimate | None]]]):
    """Each of its `metrics` has an estimate for each of the `cells`, or None where a cell lacks that metric."""

    @property
    def cells(self) -> list[Cell]:
        return cells_of(self.json["cells"])


def sweep_of(output: Output) -> Sweep:
    return Sweep(by_metric(cells_of(output.json["cells"])), output)


class Tuning(Result[M]):
    """With `each`, its `metrics` and its `set` have a list of values, one for each step."""

    @property
    def reached(self) -> bool:
        """Whether every target is surely met. If not, the result is the nearest that was found."""
        return bool(self.json["reached"])

    @property
    def set(self) -> dict[str, Any]:
        """The best values by path, as `run(set=...)` takes them."""
        if "each" not in self.json:
            return dict(self.json["set"])
        return {path: [step["set"][path] for step in self.json["each"]] for path in self.json["each"][0]["set"]}

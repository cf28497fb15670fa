"""Python's values as the command's arguments."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias, TypedDict

Path: TypeAlias = str | os.PathLike[str]
Scenario: TypeAlias = Path | Mapping[str, Any]
"""A file, or a dict with the keys that a file would have."""
Names: TypeAlias = str | Iterable[str]
Axes: TypeAlias = Mapping[str, Any] | Names
"""Each path with a range, a list or a text such as "all". Or texts as they are typed after --vary."""
Goal: TypeAlias = float | str | tuple[float, float]
Targets: TypeAlias = Mapping[str, Goal | list[Goal]] | Names
"""Each metric with a value or a (low, high) pair, or with a list of those for the steps of an axis."""


class Looks(TypedDict, total=False):
    """The flags for how a result is shown. `out` is a folder to keep the report in."""

    title: str
    subtitle: str
    lang: Path
    decimals: int
    decimal_comma: bool
    no_footer: bool
    size: str
    out: Path


class Options(Looks, total=False):
    """The flags that commands share."""

    fights: int | float | str
    precision: float
    exact: bool
    seed: int
    set: Mapping[str, Any]
    variant: Mapping[str, str]
    metric: Names
    engine: str
    threads: int


class SweepOptions(Options, total=False):
    """With the flags that lay out a table."""

    rows: str
    cols: str
    chart: str
    series: str
    sort: bool


def checked(options: Mapping[str, Any], known: Any = Options, /, **own: Any) -> dict[str, Any]:
    """The shared options with a function's own. `known` is the TypedDict that lists the shared ones."""
    if unknown := options.keys() - known.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return {**options, **own}


def plain(value: Any) -> Any:
    """With Python's own types in place of numpy's, pandas' and pathlib's. A key whose value is None is left out."""
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [plain(item) for item in value]
    return value


def source(scenario: Scenario) -> tuple[str, str]:
    """The argument that names it, and the text for standard input."""
    if isinstance(scenario, Mapping):
        # Imported here, so that contrib/oddsmith_dask.py runs with nothing but Dask.
        import tomli_w

        return "-", tomli_w.dumps(plain(scenario), multiline_strings=True)
    path = os.fspath(scenario)
    return os.path.join(".", path) if path.startswith("-") else path, ""


def inline_toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline_toml(key)} = {inline_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def typed(value: Any) -> str:
    """As a user would type it after `--set PATH=`."""
    value = plain(value)
    return "none" if value is None else value if isinstance(value, str) else inline_toml(value)


def steps(values: Any) -> str:
    if isinstance(values, range) and len(values) > 1 and values.step > 0:
        return f"{values[0]}..{values[-1]}:{values.step}"
    values = plain(values)
    if not isinstance(values, list):
        return typed(values)
    # In quotes, a text with a comma stays one step.
    return ",".join(inline_toml(step) if re.search(r"[,\"']|\.\.", str(step)) else typed(step) for step in values)


def goals(wanted: Any) -> str:
    if isinstance(wanted, list):
        return ",".join(map(goals, wanted))
    return "..".join(map(typed, wanted)) if isinstance(wanted, tuple) else typed(wanted)


def flags(options: Mapping[str, Any]) -> Iterator[str]:
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, Mapping):
            write = {"vary": steps, "across": steps, "target": goals}.get(name, typed)
            for key, item in value.items():
                # The `set` of a cell or a tuning has its variants too.
                is_variant = name == "set" and key.startswith("@")
                yield f"--variant={key[1:]}={item}" if is_variant else f"{flag}={key}={write(item)}"
            continue
        value = plain(value)
        if value is True:
            yield flag
        elif isinstance(value, list):
            yield from (f"{flag}={typed(item)}" for item in value)
        elif value is not None and value is not False:
            yield f"{flag}={typed(value)}"

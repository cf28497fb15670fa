"""A function for each command. A keyword is the flag of that name, with `_` for `-`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

from ._arguments import Axes, Names, Options, Path, Scenario, SweepOptions, Targets, checked, source
from ._call import call, output_of
from ._results import Estimate, Metrics, Result, Sweep, Tuning, by_metric, cells_of, estimates, sweep_of

if TYPE_CHECKING:
    from distributed import Client


def run(
    scenario: Scenario,
    *,
    per_fight: bool = False,
    client: "Client | None" = None,
    shards: int | None = None,
    **options: Unpack[Options],
) -> Result[Metrics]:
    """Plays a scenario. `per_fight` adds the table "fights". `client` spreads the fights over a Dask cluster."""
    output = call("run", scenario, checked(options, per_fight=per_fight), client, shards)
    return Result(estimates(output.json["metrics"]), output)


def sweep(
    scenario: Scenario,
    vary: Axes,
    *,
    client: "Client | None" = None,
    shards: int | None = None,
    **options: Unpack[SweepOptions],
) -> Sweep:
    """The odds for each combination of values. `client` spreads the cells over a Dask cluster."""
    return sweep_of(call("sweep", scenario, checked(options, SweepOptions, vary=vary), client, shards))


def tune(
    scenario: Scenario,
    vary: Axes,
    target: Targets = (),
    *,
    tolerance: float | None = None,
    across: Axes = (),
    each: str | None = None,
    maximise: str | None = None,
    minimise: str | None = None,
    write: Path | None = None,
    **options: Unpack[Options],
) -> Tuning[dict[str, Any]]:
    """Finds values that give the wanted odds. A target that is out of reach is no error: see `reached`."""
    aim = {"target": target, "tolerance": tolerance, "maximise": maximise, "minimise": minimise}
    output = call("tune", scenario, checked(options, vary=vary, across=across, each=each, write=write, **aim))
    if each is not None:
        return Tuning(by_metric(cells_of(output.json["each"])), output)
    return Tuning(estimates(output.json["metrics"]), output)


def train(
    scenario: Scenario,
    unit: str,
    *,
    against: Names = (),
    actions: Names = (),
    tries: int | None = None,
    maximise: str | None = None,
    minimise: str | None = None,
    write: Path | None = None,
    **options: Unpack[Options],
) -> Result[Metrics]:
    """Finds good tactics for a unit, a side or the crew. Its metrics are "before", "after" and "gain"."""
    search = {"for": unit, "against": against, "actions": actions, "tries": tries}
    output = call("train", scenario, checked(options, maximise=maximise, minimise=minimise, write=write, **search))
    return Result(estimates(output.json), output)


def price(
    scenario: Scenario,
    *,
    kinds: Names = (),
    gear: Names | bool = False,
    points: float | None = None,
    **options: Unpack[Options],
) -> Result[Metrics]:
    """Fits point costs. Its metrics are the prices, by id."""
    output = call("price", scenario, checked(options, kinds=kinds, gear=gear, points=points))
    return Result(estimates(output.json["prices"]), output)


def weights(scenario: Scenario, *, stat: Names = (), **options: Unpack[Options]) -> Result[Metrics]:
    """Its metrics are what a step of each stat is worth, by path."""
    output = call("weights", scenario, checked(options, stat=stat))
    return Result(estimates(output.json["weights"]), output)


def compare(
    a: Scenario,
    b: Scenario | None = None,
    *,
    b_set: Mapping[str, Any] | None = None,
    b_variant: Mapping[str, str] | None = None,
    **options: Unpack[Options],
) -> Result[Metrics]:
    """Its metrics are B less A. Without `b`, B is A with `b_set` and `b_variant`."""
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        raise TypeError("only one of the two scenarios can be a dict; give the other's changes as b_set=")
    files, texts = zip(*(source(scenario) for scenario in (a, b) if scenario is not None), strict=True)
    output = output_of(["compare", *files], "".join(texts), checked(options, b_set=b_set, b_variant=b_variant))
    return Result(estimates(output.json["differences"]), output)


def tournament(
    scenario: Scenario,
    *,
    units: Names = (),
    tactics: Names = (),
    kinds: Names | bool = False,
    **options: Unpack[Options],
) -> Result[Metrics]:
    """Plays each policy, or each kind, against each. Its metrics are the wins of each, by name or as "SEAT.NAME"."""
    output = call("tournament", scenario, checked(options, units=units, tactics=tactics, kinds=kinds))
    wins = {".".join(filter(None, [one["seat"], one["tactics"]])): one["wins"] for one in output.json["standings"]}
    return Result(estimates(wins), output)


def audit(scenario: Scenario, **options: Unpack[Options]) -> Result[Metrics]:
    """What a result rests on. Its one metric is the figure as written; the findings are in its table."""
    output = call("audit", scenario, checked(options))
    return Result({output.json["metric"]: Estimate(output.json["as_written"])}, output)


def solve(scenario: Scenario, *, all_manoeuvres: bool = False, **options: Unpack[Options]) -> Result[Metrics]:
    """Best play for a bridge crew. Its metrics are the exact wins with "best" play and with the "written" tactics."""
    output = call("solve", scenario, checked(options, all_manoeuvres=all_manoeuvres))
    wins = {name: dict.fromkeys(["value", "low", "high"], output.json[name]) for name in ("best", "written")}
    return Result(estimates(wins), output)


def attack(
    scenario: Scenario,
    by: str,
    on: str,
    *,
    vary: Axes = (),
    action: str | None = None,
    weapon: str | None = None,
    stance: str | None = None,
    range: str | None = None,
    **options: Unpack[SweepOptions],
) -> Result[Any]:
    """The exact odds of one attack. With `vary`, the result is a `Sweep`."""
    made = {"by": by, "on": on, "action": action, "weapon": weapon, "stance": stance, "range": range}
    output = call("attack", scenario, checked(options, SweepOptions, vary=vary, **made))
    if "cells" in output.json:
        return sweep_of(output)
    return Result(estimates(output.json["metrics"]), output)

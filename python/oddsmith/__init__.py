"""A balance simulator for tabletop combat. Each function drives the `oddsmith` command of its name.

>>> import oddsmith
>>> result = oddsmith.run("duel.toml", fights=100_000, set={"fighters.guard.hp": 35})
>>> result.metrics["win.town"].value
"""

from ._command import OddsmithError, OddsmithWarning
from ._results import Cell, Estimate, Result, Sweep, Tuning
from ._studies import attack, audit, compare, price, run, solve, sweep, tournament, train, tune, weights

__all__ = [
    "Cell",
    "Estimate",
    "OddsmithError",
    "OddsmithWarning",
    "Result",
    "Sweep",
    "Tuning",
    "attack",
    "audit",
    "compare",
    "price",
    "run",
    "solve",
    "sweep",
    "tournament",
    "train",
    "tune",
    "weights",
]

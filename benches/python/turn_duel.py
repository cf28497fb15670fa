"""The duel of examples/turn_duel.rs in icepool: `turn_duel.py HIT_POINTS`."""

import json
import sys
import time
from typing import Any

import icepool

BLOW = icepool.coin(1, 2).if_else(icepool.d8, 0)


def exchange(first: int, second: int) -> Any:
    def after(dealt: int, taken: int) -> tuple[int, int]:
        return (first, 0) if dealt >= second else (max(first - taken, 0), second - dealt)

    return (first, second) if first == 0 or second == 0 else icepool.map(after, BLOW, BLOW)


hit_points = int(sys.argv[1])
began = time.perf_counter()
ends: Any = icepool.Die([(hit_points, hit_points)]).map(exchange, repeat="inf")
first_wins = float(ends.marginals[1].probability(0))
print(json.dumps({"seconds": time.perf_counter() - began, "first_wins": first_wins}))

"""The baseline's melee duel as a Python script: `duel.py plain` or `duel.py numba`."""

import json
import random
import sys
import time
from collections.abc import Callable

USES_NUMBA = sys.argv[1] == "numba"
FIGHTS = 2_000_000 if USES_NUMBA else 50_000

HP, PAIN, HALF_CON = (29, 34), (10, 12), (5, 7)
ATTACK, DEFENCE, SPEED, DR = (3, 4), (-1, 1), (10, 12), (3, 2)


def compiled(function: Callable[..., int]) -> Callable[..., int]:
    if not USES_NUMBA:
        return function
    import numba

    jitted: Callable[..., int] = numba.njit(function)
    return jitted


@compiled
def die(sides: int) -> int:
    return int(random.random() * sides) + 1


@compiled
def penetrating(sides: int) -> int:
    total = face = die(sides)
    while face == sides:
        sides = 6 if sides == 20 else sides
        face = die(sides)
        total += face - 1
    return total


@compiled
def knight_wins() -> int:
    hp, has_shield = [HP[0], HP[1]], [True, False]
    ready = [die(12) + 5, die(12) + 4]
    due = [ready[0], ready[1]]
    while hp[0] > 0 and hp[1] > 0:
        now = min(due[0], due[1])
        acts, helpless = (due[0] == now, due[1] == now), (ready[0] > now, ready[1] > now)
        for me in range(2):
            foe = 1 - me
            if not acts[me]:
                continue
            due[me] = max(due[me], now + SPEED[me])
            guard = DEFENCE[foe] + (6 if has_shield[foe] else -4)
            defence = penetrating(8) if helpless[foe] else penetrating(20) + guard
            margin = penetrating(20) + ATTACK[me] - defence
            if margin > 0:
                blow = penetrating(8) + penetrating(8 + 2 * me) + 2 + 2 * me
            elif has_shield[foe] and not helpless[foe] and margin > -10:
                blow = penetrating(10) + 4
                tier = blow // 4 - 1
                has_shield[foe] = tier < 1 or (tier < 4 and penetrating(20) + 12 - 6 * tier > penetrating(20))
                blow -= 6
            else:
                continue
            damage = max(blow - DR[foe], 0)
            hp[foe] -= damage
            if damage > PAIN[foe]:
                ready[foe] = max(ready[foe], now + 5 * (die(20) - HALF_CON[foe]))
                due[foe] = max(due[foe], ready[foe])
    return int(hp[0] > 0)


@compiled
def wins_in(fights: int) -> int:
    wins = 0
    for _ in range(fights):
        wins += knight_wins()
    return wins


wins_in(1)
began = time.perf_counter()
share = wins_in(FIGHTS) / FIGHTS
rate = FIGHTS / (time.perf_counter() - began)
assert abs(share - 0.405) < 0.012, share
print(json.dumps({"fights_per_second": rate}))

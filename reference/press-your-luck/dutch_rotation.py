# Rotates the ring under a fixed light, with the Dutch names and message.

from collections import deque
from collections.abc import Sequence
from itertools import cycle, islice


def spelbord(prijzen: Sequence[str], schermen: int = 1) -> list[list[str]]:
    assert len(prijzen) % schermen == 0, "ongeldig spelbord"
    vakken: list[list[str]] = [[] for _ in range(len(prijzen) // schermen)]
    for plaats, opschrift in enumerate(prijzen):
        vakken[plaats // schermen].append(opschrift)
    return vakken


def prijs(
    patroon: Sequence[int],
    stappen: int,
    prijzen: Sequence[str],
    start: int = 0,
    schermen: int = 1,
) -> str:
    ring = deque(spelbord(prijzen, schermen))
    ring.rotate(-start)
    for sprong in islice(cycle(patroon), stappen):
        ring.rotate(-sprong)
    return ring[0][stappen % schermen]

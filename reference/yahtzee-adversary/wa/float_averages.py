# Averages in floating point, where rounding errors break exact ties.

from functools import lru_cache
from itertools import combinations

FACES = range(1, 7)


def score(scores: list[int], hand: tuple[int, ...]) -> int:
    faces = set(hand)
    made = (
        len(faces) == 1,
        any(faces >= set(range(low, low + 5)) for low in (1, 2)),
        any(faces >= set(range(low, low + 4)) for low in (1, 2, 3)),
        sorted(map(hand.count, faces)) in ([2, 3], [5]),
    )
    return max((points for points, ok in zip(scores, made) if ok), default=0)


def reRollDice(scores: list[int], dice: list[int]) -> list[int]:
    @lru_cache(maxsize=None)
    def expected(kept: tuple[int, ...]) -> float:
        if len(kept) == 5:
            return score(scores, kept)
        total = 0.0
        for face in FACES:
            total += expected(tuple(sorted(kept + (face,))))
        return total / 6

    def outcome(chosen: tuple[int, ...]) -> float:
        return expected(tuple(sorted(dice[i] for i in range(5) if i not in chosen)))

    choices = [c for size in range(2, 6) for c in combinations(range(5), size)]
    return list(min(sorted(choices), key=outcome))

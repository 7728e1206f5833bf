# Never considers rolling all five dice.

from fractions import Fraction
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
    def expected(kept: tuple[int, ...]) -> Fraction:
        if len(kept) == 5:
            return Fraction(score(scores, kept))
        return sum(expected(tuple(sorted(kept + (face,)))) for face in FACES) / 6

    def outcome(chosen: tuple[int, ...]) -> Fraction:
        return expected(tuple(sorted(dice[i] for i in range(5) if i not in chosen)))

    choices = [c for size in range(2, 5) for c in combinations(range(5), size)]
    return list(min(sorted(choices), key=outcome))

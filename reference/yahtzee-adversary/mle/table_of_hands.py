# Remembers totals in a list indexed by a decimal number, with a digit for the
# count of each face and two for the dice left to roll. That takes 800 MB.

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
    totals = [-1] * 10**8

    def total(kept: tuple[int, ...]) -> int:
        key = sum(10 ** (face + 1) for face in kept) + 5 - len(kept)
        if totals[key] < 0:
            if len(kept) == 5:
                totals[key] = score(scores, kept)
            else:
                totals[key] = sum(total(kept + (face,)) for face in FACES)
        return totals[key]

    def outcome(chosen: tuple[int, ...]) -> int:
        kept = tuple(dice[i] for i in range(5) if i not in chosen)
        return total(kept) * 6 ** len(kept)

    choices = [c for size in range(2, 6) for c in combinations(range(5), size)]
    return list(min(sorted(choices), key=outcome))

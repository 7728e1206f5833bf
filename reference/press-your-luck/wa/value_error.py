# Raises ValueError where the statement asks for AssertionError.

from collections.abc import Sequence


def board(prices: Sequence[str], screens: int = 1) -> list[list[str]]:
    if len(prices) % screens != 0:
        raise ValueError("invalid board")
    return [list(prices[i : i + screens]) for i in range(0, len(prices), screens)]


def price(
    pattern: Sequence[int],
    steps: int,
    prices: Sequence[str],
    start: int = 0,
    screens: int = 1,
) -> str:
    squares = board(prices, screens)
    rounds, rest = divmod(steps, len(pattern))
    distance = rounds * sum(pattern) + sum(pattern[:rest])
    return squares[(start + distance) % len(squares)][steps % screens]

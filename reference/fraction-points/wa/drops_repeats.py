# Sorts a set of the data, which loses repeated values.

from statistics import median


def findPoint(data: list[int], numerator: int, denominator: int) -> float:
    data = sorted(set(data))
    while denominator > 2:
        denominator //= 2
        if numerator < denominator:
            data = data[: len(data) // 2]
        else:
            data = data[(len(data) + 1) // 2 :]
            numerator -= denominator
    return median(data) if data else 0.0

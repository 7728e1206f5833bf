# Leaves the middle value of an odd count in the upper half.

from statistics import median


def findPoint(data: list[int], numerator: int, denominator: int) -> float:
    data = sorted(data)
    while denominator > 2:
        denominator //= 2
        if numerator < denominator:
            data = data[: len(data) // 2]
        else:
            data = data[len(data) // 2 :]
            numerator -= denominator
    return median(data)

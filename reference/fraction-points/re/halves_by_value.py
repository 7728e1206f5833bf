# Splits by comparing with the median, so repeated values can leave a half
# empty, and the median of nothing raises.

from statistics import median


def findPoint(data: list[int], numerator: int, denominator: int) -> float:
    while denominator > 2:
        denominator //= 2
        middle = median(data)
        if numerator < denominator:
            data = [value for value in data if value < middle]
        else:
            data = [value for value in data if value > middle]
            numerator -= denominator
    return median(data)

# Reads the numerator's binary digits as a path, each 1 skipping a lower half,
# and so finds the ranks of the answer with no recursion.


class FractionPoints:
    def findPoint(self, data: list[int], numerator: int, denominator: int) -> float:
        halvings = denominator.bit_length() - 2
        first, count = 0, len(data)
        for digit in range(halvings, 0, -1):
            if numerator >> digit & 1:
                first += count - count // 2
            count //= 2
        ranked = sorted(data)
        return (ranked[first + (count - 1) // 2] + ranked[first + count // 2]) / 2

# Counts in a hash table and sorts its keys, in the TopCoder class form.

from collections import Counter


class ItemizedList:
    def generateList(self, items: list[str]) -> tuple[str, ...]:
        counts = Counter(items)
        return tuple(f"{item} - {counts[item]}" for item in sorted(counts))

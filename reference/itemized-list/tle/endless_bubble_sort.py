# Finds a word and its prefix out of order both ways round, so the bubble sort
# swaps them for ever.


def before(first: str, second: str) -> bool:
    for a, b in zip(first, second):
        if a != b:
            return a < b
    return False


def generateList(items: list[str]) -> list[str]:
    names = list(dict.fromkeys(items))
    swapped = True
    while swapped:
        swapped = False
        for i in range(len(names) - 1):
            if not before(names[i], names[i + 1]):
                names[i], names[i + 1] = names[i + 1], names[i]
                swapped = True
    return [f"{item} - {items.count(item)}" for item in names]

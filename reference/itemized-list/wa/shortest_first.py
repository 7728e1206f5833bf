# Orders by length first, and alphabetically only within a length.


def generateList(items: list[str]) -> list[str]:
    names = sorted(set(items), key=lambda item: (len(item), item))
    return [f"{item} - {items.count(item)}" for item in names]

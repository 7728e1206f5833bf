# Orders by the first letter alone.


def generateList(items: list[str]) -> list[str]:
    names = sorted(dict.fromkeys(items), key=lambda item: item[0])
    return [f"{item} - {items.count(item)}" for item in names]

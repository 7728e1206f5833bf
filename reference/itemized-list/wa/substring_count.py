# Counts in the joined text, where an item also matches inside longer ones.


def generateList(items: list[str]) -> list[str]:
    text = " ".join(items)
    return [f"{item} - {text.count(item)}" for item in sorted(set(items))]

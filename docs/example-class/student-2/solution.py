def board(prices, screens=1):
    assert len(prices) % screens == 0, "invalid board"
    return [list(prices[i : i + screens]) for i in range(0, len(prices), screens)]


def price(pattern, steps, prices, start=0, screens=1):
    ring = board(prices, screens)
    for jump in range(steps):
        start += pattern[jump % len(pattern)]
    return ring[start % len(ring)][steps % screens]

def board(prices, screens=1):
    assert len(prices) % screens == 0, "invalid board"
    return [prices[i : i + screens] for i in range(0, len(prices), screens)]


def price(pattern, steps, prices, start=0, screens=1):
    squares = board(prices, screens)
    for step in range(steps):
        start += pattern[step % len(pattern)]
    return squares[start % len(squares)][steps % screens]

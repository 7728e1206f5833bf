def digit_sum(n):
    return sum(int(digit) for digit in str(abs(n)))


def digital_root(n):
    n = abs(n)
    while n > 9:
        n = digit_sum(n)
    return n

def digit_sum(n):
    return sum(int(digit) for digit in str(abs(n)))


def digital_root(n):
    return digit_sum(digit_sum(n))

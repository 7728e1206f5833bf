def digit_sum(n):
    """Return the sum of the digits of n.

    >>> digit_sum(407)
    11
    >>> digit_sum(0)
    0
    """


def digital_root(n):
    """Sum the digits of n until one digit is left.

    >>> digital_root(407)
    2
    """

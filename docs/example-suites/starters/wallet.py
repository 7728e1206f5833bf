class Overdraft(Exception):
    """There is not enough money in the wallet."""


class Wallet:
    def __init__(self, cents=0):
        raise NotImplementedError

    def add(self, cents):
        raise NotImplementedError

    def spend(self, cents):
        raise NotImplementedError

class Overdraft(Exception):
    """There is not enough money in the wallet."""


class Wallet:
    def __init__(self, cents=0):
        self.balance = 0
        self.add(cents)

    def add(self, cents):
        if cents < 0:
            raise ValueError("the amount is negative")
        self.balance += cents

    def spend(self, cents):
        if cents < 0:
            raise ValueError("the amount is negative")
        if cents > self.balance:
            raise Overdraft(f"there are only {self.balance} cents")
        self.balance -= cents

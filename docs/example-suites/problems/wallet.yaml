format: 1
title: Wallet
statement: |
  Write a class `Wallet` that holds a number of cents in `balance`. `Wallet()` is empty, and `Wallet(500)` starts with
  500 cents. `add(cents)` and `spend(cents)` change the balance.

  Spending more than there is raises your own exception `Overdraft`, and leaves the balance as it was. A negative
  amount raises `ValueError`.
suites:
  - runner: pytest
    files: [suites/wallet/test_basics.py]
    sample: true
  - runner: pytest
    files: [suites/wallet/test_limits.py, suites/wallet/conftest.py]
    weights: {"*overdraft*": 3}
solution: wallet.py
starters: [starters/wallet.py]

import pytest

from wallet import Overdraft


@pytest.mark.parametrize("cents, left", [(0, 100), (99, 1), (100, 0)])
def test_spend(wallet, cents, left):
    wallet.spend(cents)
    assert wallet.balance == left


def test_overdraft_changes_nothing(wallet):
    with pytest.raises(Overdraft):
        wallet.spend(101)
    assert wallet.balance == 100


@pytest.mark.parametrize("method", ["add", "spend"])
def test_negative_amount(wallet, method):
    with pytest.raises(ValueError):
        getattr(wallet, method)(-1)

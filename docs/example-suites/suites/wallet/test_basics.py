from wallet import Wallet


def test_starts_empty():
    assert Wallet().balance == 0


def test_add_and_spend():
    wallet = Wallet(500)
    wallet.add(250)
    wallet.spend(100)
    assert wallet.balance == 650

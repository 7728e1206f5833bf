import unittest

from roman import to_roman


class NumeralTest(unittest.TestCase):
    def test_subtraction(self):
        for number, numeral in (9, "IX"), (40, "XL"), (90, "XC"), (400, "CD"), (900, "CM"):
            with self.subTest(number=number):
                self.assertEqual(to_roman(number), numeral)

    def test_largest(self):
        self.assertEqual(to_roman(3999), "MMMCMXCIX")


class RangeTest(unittest.TestCase):
    def test_zero(self):
        with self.assertRaises(ValueError):
            to_roman(0)

    def test_too_large(self):
        with self.assertRaises(ValueError):
            to_roman(4000)

import unittest

from roman import to_roman


class SimpleTest(unittest.TestCase):
    def test_letters_add_up(self):
        self.assertEqual(to_roman(27), "XXVII")

    def test_four(self):
        self.assertEqual(to_roman(4), "IV")

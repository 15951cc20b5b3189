import unittest

from measure import verdicts


class Counts(unittest.TestCase):
    def verdict(self, after):
        [change] = verdicts.changes({"job": 1000}, {"job": after})
        return change.verdict, change.regressed

    def test_two_percent_more_still_passes(self):
        for after in (980, 1000, 1020):
            self.assertEqual(self.verdict(after), ("ok", False))

    def test_more_fails(self):
        for after in (1021, 1050):
            self.assertEqual(self.verdict(after), ("SLOWER", True))

    def test_a_gain_passes_and_shows(self):
        self.assertEqual(self.verdict(979), ("faster", False))

    def test_a_gain_does_not_hide_a_loss(self):
        changes = verdicts.changes({"a": 100, "b": 100}, {"b": 105, "a": 50})
        self.assertEqual([change.name for change in changes if change.regressed], ["b"])

    def test_nothing_passes_without_being_compared(self):
        for before, after in [({}, {}), ({}, {"a": 1}), ({"a": 1, "b": 1}, {"a": 1}), ({"a": 1}, {"a": 0})]:
            with self.assertRaises(ValueError):
                verdicts.changes(before, after)


class Times(unittest.TestCase):
    def test_pairs_cancel_a_drifting_machine(self):
        ratio = verdicts.ratio("job", [(10, 20), (30, 60), (50, 100)])
        self.assertEqual((ratio.before_us, ratio.after_us, ratio.low, ratio.ratio, ratio.high), (30, 60, 2, 2, 2))

    def test_one_outlier_moves_neither_the_ratio_nor_the_spread(self):
        ratio = verdicts.ratio("job", [(10, after) for after in (8, 9, 10, 11, 500)])
        self.assertEqual((ratio.low, ratio.ratio, ratio.high), (0.9, 1.0, 1.1))

    def test_table_aligns_numbers_to_the_right(self):
        self.assertEqual(verdicts.table([("name", "n"), ("a", "100")]), "name    n\na     100")

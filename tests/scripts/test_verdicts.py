import json
import random
import unittest
from xml.etree import ElementTree

from measure import assembly, counting, reports, verdicts


class Counts(unittest.TestCase):
    def verdict(self, after, threshold=0.02, name="job"):
        return verdicts.change(name, {"f": 1000}, {"f": after}, threshold).verdict

    def test_the_threshold_decides(self):
        self.assertEqual([self.verdict(n) for n in (979, 980, 1000, 1020, 1021)], ["faster", "ok", "ok", "ok", "SLOWER"])
        self.assertEqual(self.verdict(1050, 0.06), "ok")

    def test_compiled_loops_have_the_same_room_and_each_round_its_own(self):
        self.assertEqual([self.verdict(n, name=verdicts.STATIC) for n in (979, 1020, 1021)], ["shrank", "ok", "grew"])
        before = {"round<N>": 200, "transpose": 9000}
        spilled, within = (verdicts.change(verdicts.STATIC, before, before | {"round<N>": n}, 0.02) for n in (205, 204))
        self.assertEqual((spilled.verdict, spilled.regressed, within.regressed), ("grew", True, False))

    def test_a_store_weighs_more_than_logic_and_a_register_move_nothing(self):
        def weight(instruction):
            return counting.inner_loops(f"01 <f<Avx512>()>:\n  1:\t{instruction}\n  2:\tjne    1 <x>\n", "Avx512")["f<Avx512>"] - 1

        instructions = "vpxorq (%rax,%rcx,1),%zmm1,%zmm2", "vmovdqa64 %zmm1,-0x40(%rbp)", "vmovdqa64 %zmm1,%zmm2"
        self.assertEqual([weight(each) for each in instructions], [1, 4, 0])
        kinds = assembly.kinds(enumerate(instructions))
        self.assertEqual(kinds, {"logic": 1, "loads": 1, "stores": 1, "register moves": 1})

    def test_nothing_passes_without_being_compared(self):
        for before, after in [({}, {}), ({}, {"a": {"f": 1}}), ({"a": {"f": 1}}, {"a": {}})]:
            with self.assertRaises(ValueError):
                verdicts.changes(before, after, 0.02)

    def test_every_report_names_what_grew_and_what_was_kept(self):
        before = {"a": {"f": 100}, "b": {"same": 500, "round<A>": 500}}
        changes = verdicts.changes(before, {"a": {"f": 50}, "b": {"same": 500, "round<A>": 540, "new": 9}}, 0.02)
        self.assertEqual([(each.function, each.after) for each in changes[1].grew], [("round<A>", 540), ("new", 9)])
        kept = {"a": ["callgrind.a"], "b": ["callgrind.b"]}
        [failure] = ElementTree.fromstring(reports.as_junit(changes, kept)).iter("failure")
        for text in (reports.as_text(changes, kept), reports.as_markdown(changes, kept), failure.text):
            self.assertRegex(text, r"(?s)round<A> +500 +540 +\+40.*callgrind\.b")
        self.assertIs(json.loads(reports.as_json(changes, kept))["passed"], False)

    def test_a_profile_counts_each_function_without_its_calls_or_any_waiting(self):
        profile = "fn=grove::f(int)\n1 5\ncfn=g\ncalls=1 2\n1 70\n3 2\nfn=g'2\n2 70\nfn=Team::Helper::serve()\n9 999\n"
        self.assertEqual(counting.own_costs(profile), {"f": 7, "g": 70})

    def test_misses_in_the_cache_cost_cycles(self):
        profile = "events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw\nfn=f\n1 100 40 20 0 3 1 0 2\n2 7\n"
        self.assertEqual(counting.own_costs(profile), {"f": 107 + 4 * 5 + 2 * 30})

    def test_threads_are_judged_by_the_share_of_the_busiest(self):
        even, uneven, serial = (counting.busiest_share([{"round": a}, {"round": 100 - a}]) for a in (50, 45, 100))
        self.assertEqual(uneven, {"round": 550_000})
        changes = [verdicts.change("threads/job", even, after, 0.02) for after in (uneven, serial)]
        self.assertEqual([each.verdict for each in changes], ["ok", "SLOWER"])
        self.assertRegex(reports.as_text(changes, {"threads/job": []}), "busiest thread +50.0% +100.0%")

    def test_only_inner_loops_of_the_kernel_count(self):
        body = "  1:\tmov\n  2:\tadd\n  3:\tjne    2 <x>\n  4:\tsub\n  5:\tjl     1 <x>\n  6:\tret\n"
        self.assertEqual(counting.inner_loops(f"01 <f<Avx512>()>:\n{body}\n01 <f<Avx2>()>:\n{body}", "Avx512"), {"f<Avx512>": 2})


class Times(unittest.TestCase):
    def test_pairs_cancel_a_drifting_machine_and_an_outlier(self):
        ratio = verdicts.ratio("job", [(time, 2 * time) for time in range(1, 20)] + [(500, 1)], rows=1, tolerance=0.03)
        self.assertEqual((ratio.low, ratio.ratio, ratio.high, ratio.verdict), (2, 2, 2, "SLOWER"))

    def test_more_rows_need_more_evidence(self):
        # 7 of 7 pairs agree by chance once in 64 times, and 8 of 8 once in 128.
        self.assertEqual([verdicts.outliers_allowed(pairs, 1) for pairs in (7, 8, 24)], [-1, 0, 5])
        self.assertEqual(verdicts.outliers_allowed(24, 7), 3)

    def test_noise_alone_seldom_gives_a_verdict(self):
        dice = random.Random(1)
        noise = ([(dice.paretovariate(2), dice.paretovariate(2)) for _ in range(24)] for _ in range(7 * 200))
        self.assertLessEqual(sum(verdicts.ratio("job", pairs, 7, 0.03).verdict != "inconclusive" for pairs in noise), 2)

    def test_sampling_goes_on_until_there_is_a_verdict_or_no_time(self):
        dice, clock = random.Random(1), iter(range(300, -9999, -1))

        def timer(ratio, noise):
            return lambda: (1, ratio * dice.lognormvariate(0, noise))

        timers = {"steady": timer(1, 0.002), "noisy": timer(1.1, 0.2), "wild": timer(1, 1)}
        steady, noisy, wild = verdicts.sample(timers, 16, 0.03, lambda: next(clock) > 0)
        self.assertEqual([each.verdict for each in (steady, noisy, wild)], ["no change", "SLOWER", "inconclusive"])
        self.assertEqual((steady.pairs, noisy.pairs > 16, wild.pairs), (16, True, 316))

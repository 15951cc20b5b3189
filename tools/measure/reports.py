"""The gate's verdicts, for people and for CI servers."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from xml.etree import ElementTree

from .verdicts import THREADS, Change, unit

HEADER = ("workload", "counted", "before", "after", "change", "verdict")

Evidence = Mapping[str, Sequence[str]]  # the files that were kept for each workload


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    aligned = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "\n".join("  ".join(cells).rstrip() for cells in aligned)


def amount(count: int, change: Change, sign: str = "") -> str:
    return f"{count / 1e6:{sign}.1%}" if change.name.startswith(THREADS) else f"{count:{sign},}"


def cells(change: Change) -> tuple[str, ...]:
    return change.name, unit(change.name), amount(change.before, change), amount(change.after, change), f"{change.share:+.2%}", change.verdict


def details(change: Change, evidence: Evidence) -> str:
    rows = [
        (each.function, amount(each.before, change), amount(each.after, change), amount(each.after - each.before, change, "+"))
        for each in change.grew
    ]
    return f"{table([(f'{change.name} grew in', 'before', 'after', ''), *rows])}\nKept: {', '.join(evidence[change.name])}"


def as_text(changes: Sequence[Change], evidence: Evidence) -> str:
    return "\n\n".join([table([HEADER, *map(cells, changes)]), *(details(each, evidence) for each in changes if each.regressed)])


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    alignment = [":--", *["--:"] * (len(rows[0]) - 2), ":--"]
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], alignment, *rows[1:]])


def as_markdown(changes: Sequence[Change], evidence: Evidence) -> str:
    failed = [each for each in changes if each.regressed]
    return "\n".join([
        f"### Regression gate: {len(failed)} of {len(changes)} workloads failed\n",
        markdown_table([HEADER, *map(cells, changes)]),
        *(f"\n```text\n{details(each, evidence)}\n```" for each in failed),
    ])


def as_json(changes: Sequence[Change], evidence: Evidence) -> str:
    workloads = [{**dataclasses.asdict(each), "counted": unit(each.name), "kept": evidence[each.name]} for each in changes]
    return json.dumps({"passed": not any(each.regressed for each in changes), "workloads": workloads})


def as_junit(changes: Sequence[Change], evidence: Evidence) -> str:
    failures = sum(each.regressed for each in changes)
    suite = ElementTree.Element("testsuite", name="regress", tests=str(len(changes)), failures=str(failures))
    for each in changes:
        case = ElementTree.SubElement(suite, "testcase", classname="regress", name=each.name)
        if each.regressed:
            ElementTree.SubElement(case, "failure", message=f"{unit(each.name)}: {each.share:+.2%}").text = details(each, evidence)
    return ElementTree.tostring(suite, encoding="unicode", xml_declaration=True)

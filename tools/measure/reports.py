"""The gate's verdicts, for people and for CI servers."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from xml.etree import ElementTree

from .verdicts import Change

HEADER = ("workload", "before", "after", "change", "verdict")

Evidence = Mapping[str, Sequence[str]]  # the files that were kept for each workload


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    aligned = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows)
    return "\n".join("  ".join(cells).rstrip() for cells in aligned)


def cells(change: Change) -> tuple[str, ...]:
    return change.name, f"{change.before:,}", f"{change.after:,}", f"{change.share:+.2%}", change.verdict


def details(change: Change, evidence: Evidence) -> str:
    rows = [(each.function, f"{each.before:,}", f"{each.after:,}", f"{each.after - each.before:+,}") for each in change.grew]
    return f"{table([(f'{change.name} grew in', 'before', 'after', ''), *rows])}\nKept: {', '.join(evidence[change.name])}"


def as_text(changes: Sequence[Change], evidence: Evidence) -> str:
    return "\n\n".join([table([HEADER, *map(cells, changes)]), *(details(each, evidence) for each in changes if each.regressed)])


def as_markdown(changes: Sequence[Change], evidence: Evidence) -> str:
    failed = [each for each in changes if each.regressed]
    rows = [HEADER, (":--", "--:", "--:", "--:", ":--"), *map(cells, changes)]
    return "\n".join([
        f"### Instruction counts: {len(failed)} of {len(changes)} workloads slower\n",
        *(f"| {' | '.join(row)} |" for row in rows),
        *(f"\n```text\n{details(each, evidence)}\n```" for each in failed),
    ])


def as_json(changes: Sequence[Change], evidence: Evidence) -> str:
    workloads = [{**dataclasses.asdict(each), "kept": evidence[each.name]} for each in changes]
    return json.dumps({"passed": not any(each.regressed for each in changes), "workloads": workloads})


def as_junit(changes: Sequence[Change], evidence: Evidence) -> str:
    failures = sum(each.regressed for each in changes)
    suite = ElementTree.Element("testsuite", name="regress", tests=str(len(changes)), failures=str(failures))
    for each in changes:
        case = ElementTree.SubElement(suite, "testcase", classname="regress", name=each.name)
        if each.regressed:
            ElementTree.SubElement(case, "failure", message=f"{each.share:+.2%} instructions").text = details(each, evidence)
    return ElementTree.tostring(suite, encoding="unicode", xml_declaration=True)

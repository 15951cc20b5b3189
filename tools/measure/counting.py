"""Instructions by function: those that a workload runs, and those that stand in a kernel's inner loops."""

import re
import shutil
from collections import Counter
from pathlib import Path

from .builds import output
from .workloads import Workload

# How long a thread waits depends on the clock.
WAITING = re.compile(r"Team::Helper|Team::share|steady_clock|clock_gettime|futex|pthread_|condition_variable|_lll_")


def short_name(function: str) -> str:
    """Without namespaces, parameters or the compiler's suffixes."""
    function = re.sub(r"'\d+$| \[clone .*|\(anonymous namespace\)::|grove::(simd::|detail::|cli::|pictures::)?", "", function)
    function = re.sub(r"\(Direction\)(\d)", lambda found: "NSWE"[int(found[1])], function)
    while (shorter := re.sub(r"\([^()]*\)( const)?", "", function)) != function:
        function = shorter
    return re.sub(r"^(void|bool|long) ", "", function)[:100]


def own_costs(profile: str) -> Counter[str]:
    """Reads callgrind's output, which must not be compressed."""
    costs: Counter[str] = Counter()
    function, is_call = "", False
    for line in profile.splitlines():
        if line.startswith("fn="):
            function = "a library without symbols" if line.startswith("fn=0x") else short_name(line[3:])
        elif line[:1].isdigit() and not is_call and not WAITING.search(function):
            costs[function] += int(line.split()[1])
        is_call = line.startswith("calls=")
    return costs


def profile_path(folder: Path, name: str) -> Path:
    return folder / f"callgrind.{name.replace('/', '.')}"


def count(workload: Workload, grove: Path, folder: Path) -> Counter[str]:
    profile = profile_path(folder, workload.name)
    callgrind = [shutil.which("valgrind"), "--tool=callgrind", "--compress-strings=no", "--compress-pos=no", "--fair-sched=yes"]
    within = [f"--toggle-collect={workload.within}"] if workload.within else []
    workload.run(grove, under=["env", "-i", *callgrind, *within, f"--callgrind-out-file={profile}"])
    return own_costs(profile.read_text())


def inner_loops(disassembly: str, kernel: str) -> Counter[str]:
    """For each function of the kernel, the instructions in loops that hold no other loop."""
    counts: Counter[str] = Counter()
    for name, body in re.findall(r"^[0-9a-f]+ <(.*)>:\n((?:.+\n?)+)", disassembly, re.MULTILINE):
        if kernel not in name:
            continue
        lines = [line for line in re.findall(r"^ *([0-9a-f]+):\t(.*)", body, re.MULTILINE) if not re.search("nop|xchg +%ax", line[1])]
        place = {address: index for index, (address, _) in enumerate(lines)}
        targets = ((index, re.match(r"j(?!mp)\w+ +([0-9a-f]+)", text)) for index, (_, text) in enumerate(lines))
        loops = {(place[jump[1]], index) for index, jump in targets if jump and place.get(jump[1], index) < index}
        inner = [(first, last) for first, last in loops if sum(first <= a and b <= last for a, b in loops) == 1]
        counts[short_name(name)] += len({index for first, last in inner for index in range(first, last + 1)})
    return +counts


def count_avx512(grove: Path, folder: Path) -> Counter[str]:
    """callgrind cannot run this kernel, and reading it needs no such CPU."""
    disassembly = output("objdump", "--disassemble", "--demangle", "--no-show-raw-insn", grove)
    (folder / "disassembly.txt").write_text(disassembly)
    return inner_loops(disassembly, "Avx512")

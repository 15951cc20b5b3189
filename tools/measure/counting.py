"""Costs by function: of what a workload runs, and of what stands in a kernel's inner loops."""

import re
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from . import assembly
from .builds import output
from .verdicts import CACHE, THREADS
from .workloads import Workload

# How long a thread waits depends on the clock.
WAITING = re.compile(r"Team::Helper|Team::share|steady_clock|clock_gettime|futex|pthread_|condition_variable|_lll_")

# A core's own caches, whatever the machine has. A miss in the second goes to a shared cache or to memory.
GEOMETRY = ["--cache-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64", "--LL=2097152,16,64"]
CYCLES = {"Ir": 1, "I1mr": 5, "D1mr": 5, "D1mw": 5, "ILmr": 30, "DLmr": 30, "DLmw": 30}

# glibc picks its memcpy and the like by the CPU. This leaves it only those that every x86-64 has.
PLAIN_LIBC = "GLIBC_TUNABLES=" + ":".join([
    "glibc.cpu.hwcaps=-AVX512F,-AVX2,-AVX,-FMA,-BMI2,-RTM,-SSE4_2,-SSE4_1,-SSSE3,-ERMS,-FSRM,-AVX_Fast_Unaligned_Load",
    "glibc.cpu.x86_non_temporal_threshold=0x1000000",
])


def short_name(function: str) -> str:
    """Without namespaces, parameters or the compiler's suffixes."""
    function = re.sub(r"'\d+$| \[clone .*|\(anonymous namespace\)::|grove::(simd::|detail::|cli::|pictures::)?", "", function)
    function = re.sub(r"\(Direction\)(\d)", lambda found: "NSWE"[int(found[1])], function)
    while (shorter := re.sub(r"\([^()]*\)( const)?", "", function)) != function:
        function = shorter
    return re.sub(r"^(void|bool|long) ", "", function)[:100]


def own_costs(profile: str) -> Counter[str]:
    """Reads callgrind's output, which must not be compressed. With a simulated cache they are estimated cycles."""
    costs: Counter[str] = Counter()
    function, is_call, weights = "", False, [1]
    for line in profile.splitlines():
        if line.startswith("events:"):
            weights = [CYCLES.get(event, 0) for event in line.split()[1:]]
        elif line.startswith("fn="):
            function = "a library without symbols" if line.startswith("fn=0x") else short_name(line[3:])
        elif line[:1].isdigit() and not is_call and not WAITING.search(function):
            costs[function] += sum(weight * int(events) for weight, events in zip(weights, line.split()[1:]))
        is_call = line.startswith("calls=")
    return costs


def profile_path(folder: Path, name: str) -> Path:
    return folder / f"callgrind.{name.replace('/', '.')}"


def busiest_share(threads: Sequence[Counter[str]]) -> Counter[str]:
    """The costs of the thread that has the most, in millionths of those of all threads."""
    whole = sum(sum(thread.values()) for thread in threads)
    busiest = max(threads, key=lambda thread: sum(thread.values()))
    return +Counter({function: cost * 1_000_000 // whole for function, cost in busiest.items()})


def count(workload: Workload, grove: Path, folder: Path) -> Counter[str]:
    profile = profile_path(folder, workload.name)
    for old in folder.glob(f"{profile.name}-*"):
        old.unlink()
    by_thread = workload.name.startswith(THREADS)
    callgrind = [shutil.which("valgrind"), "--tool=callgrind", "--compress-strings=no", "--compress-pos=no", "--fair-sched=yes"]
    callgrind += [f"--toggle-collect={function}" for function in workload.within]
    if by_thread:
        callgrind.append("--separate-threads=yes")
    if workload.name.startswith(CACHE):
        callgrind += GEOMETRY
    workload.run(grove, under=["env", "-i", PLAIN_LIBC, *callgrind, f"--callgrind-out-file={profile}"])
    if not by_thread:
        return own_costs(profile.read_text())
    return busiest_share([own_costs(part.read_text()) for part in folder.glob(f"{profile.name}-*")])


def inner_loops(disassembly: str, kernel: str) -> Counter[str]:
    """For each function of the kernel, the instructions in loops that hold no other loop.
    A store counts four times and a move between registers not at all, which is about what they cost."""
    counts: Counter[str] = Counter()
    for name, body in re.findall(r"^[0-9a-f]+ <(.*)>:\n((?:.+\n?)+)", disassembly, re.MULTILINE):
        if kernel not in name:
            continue
        code = assembly.instructions(body)
        loops = assembly.loops(code)
        inner = [(first, last) for first, last in loops if sum(first <= a and b <= last for a, b in loops) == 1]
        code = [each for each in code if any(first <= each[0] <= last for first, last in inner)]
        kinds = assembly.kinds(code)
        counts[short_name(name)] += len(code) + 3 * kinds["stores"] - kinds["register moves"]
    return +counts


def count_avx512(grove: Path, folder: Path) -> Counter[str]:
    """callgrind cannot run this kernel, and reading it needs no such CPU."""
    disassembly = output("objdump", "--disassemble", "--demangle", "--no-show-raw-insn", grove)
    (folder / "disassembly.txt").write_text(disassembly)
    return inner_loops(disassembly, "Avx512")

"""Reading compiled loops."""

import re
from collections import Counter
from collections.abc import Iterable

Instruction = tuple[int, str]  # its address and its text

# For x86-64 as objdump writes it, and for 64-bit Arm. An instruction can be of two kinds, such as logic and a load.
KINDS = {
    "logic": re.compile(r"v?p(and|or|xor|ternlog)|(and|orr|eor|bic|orn) +v"),
    "loads": re.compile(r"(?!lea|nop|prefetch).*\),|ld\w+ "),
    "stores": re.compile(r"v?mov.*\)$|st\w+ "),
    "register moves": re.compile(r"v?mov\w* +%.mm\d+,%.mm\d+$|mov +v"),
}


def instructions(listing: str) -> list[Instruction]:
    found = re.findall(r"^ *([0-9a-f]+):\t(.*)", listing, re.MULTILINE)
    return [(int(address, 16), re.sub(r" *(<|# ).*", "", text)) for address, text in found if not re.search("nop|xchg +%ax", text)]


def loops(code: list[Instruction]) -> list[tuple[int, int]]:
    """The first and the last address of each, by its conditional jump backwards."""
    jumps = ((re.match(r"(?:j(?!mp)\w+|b\.\w+|cbn?z.*,)\s+([0-9a-f]+)$", text), address) for address, text in code)
    return [(int(jump[1], 16), address) for jump, address in jumps if jump and code[0][0] <= int(jump[1], 16) < address]


def kinds(code: Iterable[Instruction]) -> Counter[str]:
    return Counter(kind for _, text in code for kind, pattern in KINDS.items() if pattern.match(text))

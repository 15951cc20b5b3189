"""A solver on a set of points, as a user would write it, with the mistakes that users make.

As a program:   solver.py MISTAKE|right [FILE [TEMPLATE]]
"""

import sys
from collections import defaultdict

STEPS = [(0, -1), (0, 1), (-1, 0), (1, 0)]
AROUND = {(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)} - {(0, 0)}


def step(elves, played, mistake=None):
    turned = {"never turns": 0, "turns backwards": -played, "turns before": played + 1}.get(mistake, played)
    order = [STEPS[(turned + place) % 4] for place in range(4)]
    around = AROUND - {(1, 1)} if mistake == "south-east is left out" else AROUND
    wanted = defaultdict(list)
    for x, y in elves:
        if mistake == "lone elves move" or any((x + dx, y + dy) in elves for dx, dy in around):
            for dx, dy in order:
                if not any((x + dx + k * dy, y + dy + k * dx) in elves for k in (-1, 0, 1)):
                    wanted[x + dx, y + dy].append((x, y))
                    break
    moved = set(elves)
    for tile, suitors in wanted.items():
        if len(suitors) == 1 or mistake == "rivals wins":
            moved ^= {min(suitors, key=hash), tile}
        elif mistake == "become one elf":
            moved ^= {*suitors, tile}
    return moved


def points(text):
    return {(x, y) for y, row in enumerate(text.split()) for x, tile in enumerate(row) if tile == "#"}


def box(elves, margin=0):
    return [range(min(side) - margin, max(side) + margin + 1) for side in zip(*elves)]


def rows(elves, tiles=".#", gap="", window=None):
    columns, lines = window or box(elves)
    return [gap.join(tiles[(x, y) in elves] for x in columns) for y in lines]


def drawn(elves, *style, **more):
    return "".join(row + "\n" for row in rows(elves, *style, **more))


def answers(elves, mistake=None):
    states = [elves]
    least = 11 if mistake == "never below 11" else 1
    while len(states) <= 11 or (states[-1] != states[-2] and len(states) < 200):
        states.append(step(states[-1], len(states) - 1, mistake))
    part2 = next((n for n in range(least, len(states)) if states[n] == states[n - 1]), len(states))
    shown = states[9 if mistake == "after round 9" else 10]
    width, height = (len(side) - (mistake == "too small") for side in box(shown))
    return width * height - len(shown), part2 - (mistake == "one too low")


if __name__ == "__main__":
    mistake, path, template = [*sys.argv[1:], *["right", "/dev/stdin", "Part 1: {0}\nPart 2: {1}"][len(sys.argv) - 1 :]]
    with open(path) as file:
        print(template.format(*answers(points(file.read()), mistake)))

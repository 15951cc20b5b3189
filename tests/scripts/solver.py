"""A solver on a set of points, as a user would write it, with the mistakes that users make."""

from collections import defaultdict

STEPS = [(0, -1), (0, 1), (-1, 0), (1, 0)]


def step(elves, played, mistake=None):
    turned = {"never turns": 0, "turns backwards": -played}.get(mistake, played)
    order = [STEPS[(turned + place) % 4] for place in range(4)]
    wanted = defaultdict(list)
    for x, y in elves:
        free = [(dx, dy) for dx, dy in order if not elves & {(x + dx + k * dy, y + dy + k * dx) for k in (-1, 0, 1)}]
        if free and (len(free) < 4 or mistake == "lone elves move"):
            wanted[x + free[0][0], y + free[0][1]].append((x, y))
    moved = set(elves)
    for tile, suitors in wanted.items():
        if len(suitors) == 1 or mistake == "rivals wins":
            moved ^= {min(suitors, key=hash), tile}
    return moved


def points(text):
    return {(x, y) for y, row in enumerate(text.split()) for x, tile in enumerate(row) if tile == "#"}


def drawn(elves, margin=0):
    columns, rows = (range(min(side) - margin, max(side) + margin + 1) for side in zip(*elves))
    return "".join("".join(".#"[(x, y) in elves] for x in columns) + "\n" for y in rows)

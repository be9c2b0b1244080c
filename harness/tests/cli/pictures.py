"""Plain models of what a picture of each game should show, and small solvers to draw."""

from collections import deque

from support import BUILD

HEX_STEPS = [(0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)]
HEXAGON = {(r, c) for r in range(-19, 20) for c in range(-19, 20) if abs(r + c) <= 19}
BORDER = {(r, c) for r, c in HEXAGON if 19 in (abs(r), abs(c), abs(r + c))}


# Its 21st answer is no block.
WINS_TWO_CAT_GAMES = (
    "sh",
    "-c",
    '"$0" | { for _ in $(seq 20); do read -r line; echo "$line"; done; echo oops; }',
    BUILD / "libexec/fogtrap/cat-best",
)


def sends(*lines):
    """A solver that sends these lines, whatever it hears, until its input ends."""
    return "sh", "-c", 'printf "%s\\n" "$@"; cat >/dev/null', "sh", *lines


def numbers(line):
    return tuple(int(word) for word in line[1:].split() if not word.isalpha())


def distances(starts, free):
    found, queue = dict.fromkeys(starts, 0), deque(starts)
    while queue:
        r, c = cell = queue.popleft()
        for near in ((r + dr, c + dc) for dr, dc in HEX_STEPS):
            if near in free and near not in found:
                found[near] = found[cell] + 1
                queue.append(near)
    return found


def cat_position(lines):
    """The cat, the blocks and the cells of its shortest ways out, after one game's marked lines."""
    cat = [numbers(line) for line in lines if line.startswith("<CAT")][-1]
    blocks = {numbers(line) for line in lines if line.startswith(">")}
    free = HEXAGON - blocks
    out, away = distances(BORDER & free, free), distances([cat], free)
    ways = {cell for cell in away if cell in out and away[cell] + out[cell] == out[cat]}
    return cat, blocks, ways - {cat}


def horse_position(lines):
    """The hedgehog and the horse's possible cells, after marked lines that end with an answer."""
    (rows, cols), (x, y), *turns = map(numbers, lines)
    valley = {(x, y) for x in range(1, cols + 1) for y in range(1, rows + 1)}
    fog = valley
    for (dx, dy, call), (_, east, south) in zip(turns[::2], turns[1::2]):
        x, y = x + dx, y + dy
        fog = {(a + east, b + south) for a, b in fog if not (call and (a, b) == (x, y))} & valley
    return (x, y), fog

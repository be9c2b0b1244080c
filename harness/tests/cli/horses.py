"""The horse's policies and @horse-reference-1, written from docs/games.md and not from the C."""

from collections import Counter
from fractions import Fraction
from itertools import count, product

STEPS = {"stay": (0, 0), "E": (1, 0), "W": (-1, 0), "S": (0, 1), "N": (0, -1)}
STAY, *MOVES = STEPS.values()


def plus(cell, step):
    return cell[0] + step[0], cell[1] + step[1]


class Horses:
    """All the horses of a setup. One is (cell, heading, turn)."""

    def __init__(self, setup):
        self.rows, self.cols = setup["rows"], setup["cols"]
        self.policy, self.script = setup.get("policy"), setup.get("script")
        self.cells = frozenset(product(range(1, self.cols + 1), range(1, self.rows + 1)))

    def on(self, cell):
        """The equally likely horses that start on a cell."""
        if self.policy == "bounce":
            return [(cell, heading, None) for heading in MOVES]
        if self.policy == "border":
            gaps = self.cols - cell[0], cell[0] - 1, self.rows - cell[1], cell[1] - 1
            nearest = [heading for heading, gap in zip(MOVES, gaps) if gap == min(gaps)]
            return list(product([cell], nearest, ("ESWNE", "ENWSE")))
        return [(cell, None, None)]

    def at_first(self):
        return {
            horse: Fraction(1, len(self.cells) * len(self.on(cell)))
            for cell in self.cells
            for horse in self.on(cell)
        }

    def futures(self, horse, move):
        """{step: (its chance, the horse after it)}, on a move counted from 0."""
        cell, heading, turn = horse
        inside = [step for step in MOVES if plus(cell, step) in self.cells]
        if self.script:
            step = STEPS[self.script[move % len(self.script)]]
            chances = {step if step in inside else STAY: 1}
        elif heading:
            while heading not in inside:
                if turn:
                    heading = STEPS[turn[[STEPS[word] for word in turn].index(heading) + 1]]
                else:
                    heading = -heading[0], -heading[1]
            chances = {heading: 1}
        else:
            stands = {"still": 1, "lazy": Fraction(1, 2), "walk": 0}[self.policy]
            chances = {STAY: stands, **dict.fromkeys(inside, Fraction(1 - stands, len(inside)))}
        return {s: (p, (plus(cell, s), heading, turn)) for s, p in chances.items() if p}


def reference_move(hedgehog, fog):
    """Where @horse-reference-1 steps to. It calls there if that is in the fog."""
    middle = [(min(axis) + max(axis)) / 2 for axis in zip(*fog)]

    def rank(cell):
        moves = max(1, *(abs(a - b) for a, b in zip(cell, hedgehog)))
        return moves, -sum((a - b) ** 2 for a, b in zip(cell, middle)), cell[1], cell[0]

    return tuple(a + (b > a) - (b < a) for a, b in zip(hedgehog, min(fog, key=rank)))


def reference_mean_cost(setup):
    """Follows each horse down each of its paths, until no chance worth counting is left."""
    horses, cost = Horses(setup), 0
    start = setup["hedgehog"]["x"], setup["hedgehog"]["y"]
    games = {(start, horses.cells, horse): float(p) for horse, p in horses.at_first().items()}
    for move in count():
        if sum(games.values()) < 1e-12:
            return cost
        cost += sum(games.values())
        later = Counter()
        for (before, fog, horse), chance in games.items():
            hedgehog = reference_move(before, fog)
            for step, (p, after) in (
                horses.futures(horse, move).items() if hedgehog != horse[0] else ()
            ):
                shifted = frozenset(plus(cell, step) for cell in fog - {hedgehog}) & horses.cells
                later[hedgehog, shifted, after] += chance * p
        games = later


def numbers_of(seed):
    """The case's stream, as fractions of 1: SplitMix64, started from an FNV-1a hash."""

    def scramble(bits):
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    state = 0xCBF29CE484222325 ^ scramble(seed)
    for byte in b"horse steps":
        state = (state ^ byte) * 0x100000001B3 % 2**64
    for state in count(scramble(state) + 0x9E3779B97F4A7C15, 0x9E3779B97F4A7C15):
        yield Fraction(scramble(state % 2**64), 2**64)


def judge_everywhere(setup, moves):
    """For each (dx, dy, call): the answer, the chance of being unfound, and each cell's weight."""
    horses, alive = Horses(setup), Fraction(1)
    weights, hedgehog = horses.at_first(), (setup["hedgehog"]["x"], setup["hedgehog"]["y"])
    for move, ((*step, call), number) in enumerate(zip(moves, numbers_of(setup["seed"]))):
        hedgehog, before = plus(hedgehog, step), sum(weights.values())
        weights = {horse: w for horse, w in weights.items() if not call or horse[0] != hedgehog}
        alive *= sum(weights.values()) / before
        if not weights:
            yield (1, 0, 0), 0, {}
            return
        by_step = {step: Counter() for step in STEPS.values()}
        for horse, weight in weights.items():
            for step, (chance, after) in horses.futures(horse, move).items():
                by_step[step][after] += weight * chance
        mark = number * sum(weights.values())
        for heard, weights in by_step.items():
            mark -= sum(weights.values())
            if mark < 0:
                break
        by_cell = Counter()
        for (cell, _, _), weight in weights.items():
            by_cell[cell] += weight
        yield (0, *heard), alive, by_cell


def shades_of(by_cell):
    most = max(by_cell.values())
    return {cell: -(-4 * weight // most) for cell, weight in by_cell.items()}

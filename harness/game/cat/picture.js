import { counted, numbersIn, pictures, polygon, polyline, stamp } from "../picture.js";

/** @import { Frame } from "../picture.js" */

const RADIUS = 19;
const ROW_HEIGHT = Math.sqrt(3) / 2;
const HEXAGON = polygon(6, 0.53);
const CAT_HEAD = [
    [-0.6, -0.75],
    [-0.2, -0.38],
    [0.2, -0.38],
    [0.6, -0.75],
    [0.66, 0.2],
    [0.3, 0.58],
    [-0.3, 0.58],
    [-0.66, 0.2],
];

// A cell is its place in a square array that has room round the hexagon.
const STRIDE = 2 * RADIUS + 3;
const NEIGHBOURS = [1, 1 - STRIDE, -STRIDE, -1, STRIDE - 1, STRIDE];

/** @param {number[]} coordinates */
function cellAt([r, c]) {
    return (r + RADIUS + 1) * STRIDE + c + RADIUS + 1;
}

/** @param {number} cell */
function coordinatesOf(cell) {
    return [Math.floor(cell / STRIDE) - RADIUS - 1, (cell % STRIDE) - RADIUS - 1];
}

/** @param {number} cell */
function ringOf(cell) {
    const [r, c] = coordinatesOf(cell);
    return Math.max(Math.abs(r), Math.abs(c), Math.abs(r + c));
}

/**
 * @param {number} cell
 * @returns {[number, number]}
 */
function centreOf(cell) {
    const [r, c] = coordinatesOf(cell);
    return [c + r / 2 + RADIUS + 1, (r + RADIUS) * ROW_HEIGHT + 1];
}

const CELLS = [...Array(STRIDE * STRIDE).keys()].filter((cell) => ringOf(cell) <= RADIUS);

/** @param {number[]} cells */
function hexagons(cells) {
    return cells.map((cell) => stamp(HEXAGON, centreOf(cell))).join("");
}

/**
 * The steps to the border from each cell that has a way there.
 * @param {number[]} blocks
 */
function distancesOut(blocks) {
    const blocked = new Set(blocks);
    const border = CELLS.filter((cell) => ringOf(cell) === RADIUS && !blocked.has(cell));
    const distances = new Map(border.map((cell) => [cell, 0]));
    for (const [cell, distance] of distances) {
        for (const next of NEIGHBOURS.map((step) => cell + step)) {
            if (ringOf(next) < RADIUS && !blocked.has(next) && !distances.has(next)) {
                distances.set(next, distance + 1);
            }
        }
    }
    return distances;
}

/**
 * @param {number} cat
 * @param {number[]} blocks
 */
function waysOut(cat, blocks) {
    const distances = distancesOut(blocks);
    const cells = new Set([cat]);
    const lines = [];
    for (const cell of cells) {
        for (const next of NEIGHBOURS.map((step) => cell + step)) {
            if (distances.get(next) === (distances.get(cell) ?? 0) - 1) {
                cells.add(next);
                lines.push(polyline([centreOf(cell), centreOf(next)]));
            }
        }
    }
    cells.delete(cat);
    return { cells: [...cells], lines: lines.join(""), distance: distances.get(cat) };
}

/**
 * @param {string[][]} steps
 * @param {number} step
 */
function catGameAt(steps, step) {
    const wins = [...steps.slice(0, step).keys()].filter((at) => steps[at].includes("<WIN"));
    const lines = steps.slice((wins.at(-1) ?? -1) + 1, step + 1).flat();
    /** @param {string} start */
    const cellsAfter = (start) =>
        lines.filter((line) => line.startsWith(start)).map((line) => cellAt(numbersIn(line)));
    return {
        number: wins.length + 1,
        trail: [cellAt([0, 0]), ...cellsAfter("<CAT")],
        blocks: cellsAfter(">BLOCK"),
    };
}

/**
 * @param {Record<string, any>} setup
 * @param {ReturnType<typeof catGameAt>} game
 * @param {string} ground
 * @returns {Frame}
 */
function catFrame(setup, { number, trail, blocks }, ground) {
    const cat = trail[trail.length - 1];
    const ways = waysOut(cat, blocks);
    const standing = ways.distance
        ? `${counted(ways.distance, "step")} from the border`
        : "trapped";
    return {
        layers: [
            ["ground", ground],
            ["hint", hexagons(ways.cells)],
            ["way", ways.lines],
            ["trail", polyline(trail.map(centreOf))],
            ["block", hexagons(blocks)],
            [
                "ring",
                blocks.length ? stamp(HEXAGON, centreOf(blocks[blocks.length - 1]), 1.45) : "",
            ],
            ["opponent", stamp(CAT_HEAD, centreOf(cat))],
        ],
        focus: centreOf(cat),
        caption:
            `Game ${number} of ${setup.games}, block ${blocks.length} of ${setup.max_blocks}. ` +
            `The cat on (${coordinatesOf(cat).join(", ")}) is ${standing}.`,
    };
}

pictures.set("cat", {
    legend: [
        { label: "cat", layers: [["opponent", stamp(CAT_HEAD, [0, 0])]] },
        { label: "block", layers: [["block", stamp(HEXAGON, [0, 0])]] },
        {
            label: "newest block",
            layers: [
                ["block", stamp(HEXAGON, [0, 0])],
                ["ring", stamp(HEXAGON, [0, 0], 1.45)],
            ],
        },
        {
            label: "shortest ways out",
            layers: [
                ["hint", stamp(HEXAGON, [0, 0], 1.3)],
                ["way", "M-0.8 0H0.8"],
            ],
        },
        { label: "its path", layers: [["trail", "M-0.8 0H0.8"]] },
    ],
    open(setup, steps) {
        const ground = hexagons(CELLS);
        // A line after the last win is a step with no legal lines, and starts no game.
        const last = steps.length - (steps[steps.length - 1].length ? 1 : 2);
        return {
            width: 2 * RADIUS + 2,
            height: 2 * RADIUS * ROW_HEIGHT + 2,
            frameAt: (step) => catFrame(setup, catGameAt(steps, Math.min(step, last)), ground),
        };
    },
});

import { counted, numbersIn, pictures, polygon, polyline, stamp } from "../picture.js";

/** @import { Frame } from "../picture.js" */

const HEDGEHOG = polygon(20, 0.52, 0.3);
const CALL = polygon(24, 0.72);
const HORSE_HEAD = [
    [-0.3, 0.48],
    [-0.02, -0.02],
    [-0.36, 0.1],
    [-0.5, -0.08],
    [-0.12, -0.38],
    [-0.04, -0.56],
    [0.08, -0.4],
    [0.36, -0.16],
    [0.44, 0.48],
];
const TRAIL_MOVES = 40;

/**
 * Possible horses are kept by the cell where each started, so a heard step changes only `shift`
 * and the box, `low` to `high`, of the starts that have never left the valley.
 * @param {Record<string, any>} setup
 * @param {{move: number[], answer: number[]}[]} turns
 */
function huntAfter({ rows, cols, hedgehog }, turns) {
    const size = [cols, rows];
    const hunt = {
        trail: [[hedgehog.x, hedgehog.y]],
        shift: [0, 0],
        low: [1, 1],
        high: [cols, rows],
        calledStarts: new Uint8Array((rows + 1) * (cols + 1)),
        calls: 0,
        called: false,
        found: false,
    };
    for (const { move, answer } of turns) {
        const cell = hunt.trail[hunt.trail.length - 1].map((at, axis) => at + move[axis]);
        const [x, y] = cell.map((at, axis) => at - hunt.shift[axis]);
        hunt.trail.push(cell);
        hunt.called = move[2] === 1;
        hunt.calls += move[2];
        hunt.found = answer[0] === 1;
        if (hunt.called && answer[0] === 0 && x >= 1 && x <= cols && y >= 1 && y <= rows) {
            hunt.calledStarts[y * (cols + 1) + x] = 1;
        }
        for (const axis of [0, 1]) {
            hunt.shift[axis] += answer[axis + 1] ?? 0;
            hunt.low[axis] = Math.max(hunt.low[axis], 1 - hunt.shift[axis]);
            hunt.high[axis] = Math.min(hunt.high[axis], size[axis] - hunt.shift[axis]);
        }
    }
    return hunt;
}

/**
 * The possible cells, one rectangle for each run along a row.
 * @param {ReturnType<typeof huntAfter>} hunt
 * @param {number} cols
 */
function fogOf({ low, high, shift, calledStarts }, cols) {
    const fog = { path: "", count: 0 };
    for (let y = low[1]; y <= high[1]; y++) {
        for (let x = low[0], run = 0; x <= high[0] + 1; x++) {
            if (x <= high[0] && !calledStarts[y * (cols + 1) + x]) {
                run++;
            } else if (run > 0) {
                fog.path += `M${x + shift[0]} ${y + shift[1]}h${-run}v1h${run}Z`;
                fog.count += run;
                run = 0;
            }
        }
    }
    return fog;
}

/**
 * The valley has a margin of one cell.
 * @param {number[]} cell
 * @returns {[number, number]}
 */
function middleOf([x, y]) {
    return [x + 0.5, y + 0.5];
}

/**
 * @param {Record<string, any>} setup
 * @param {ReturnType<typeof huntAfter>} hunt
 * @param {string} grid
 * @param {number} span
 * @returns {Frame}
 */
function horseFrame({ rows, cols, horse }, hunt, grid, span) {
    const hedgehog = hunt.trail[hunt.trail.length - 1];
    const horseCell = horse && [horse.x + hunt.shift[0], horse.y + hunt.shift[1]];
    const fog = hunt.found ? { path: "", count: 0 } : fogOf(hunt, cols);
    // The animals outgrow their cells in a wide view, to stay visible.
    const scale = Math.max(1, span ** 0.75 / 9);
    const together = String(horseCell) === String(hedgehog);
    return {
        layers: [
            ["ground", `M1 1h${cols}v${rows}H1Z`],
            ["fog", fog.path],
            ["grid", grid],
            ["trail", polyline(hunt.trail.slice(-TRAIL_MOVES - 1).map(middleOf))],
            ["opponent", horseCell ? stamp(HORSE_HEAD, middleOf(horseCell), scale) : ""],
            ["solver", stamp(HEDGEHOG, middleOf(hedgehog), together ? scale * 0.6 : scale)],
            ["ring", hunt.called ? stamp(CALL, middleOf(hedgehog), scale) : ""],
        ],
        focus: middleOf(hedgehog),
        caption:
            `Hedgehog on (${hedgehog.join(", ")})` +
            `${horseCell ? `, horse on (${horseCell.join(", ")})` : ""}. ` +
            `${counted(hunt.calls, "call")}, ` +
            `${hunt.found ? "found" : counted(fog.count, "possible cell")}.`,
    };
}

pictures.set("horse", {
    legend: [
        { label: "hedgehog", layers: [["solver", stamp(HEDGEHOG, [0, 0], 1.4)]] },
        { label: "horse", layers: [["opponent", stamp(HORSE_HEAD, [0, 0], 1.4)]] },
        { label: "the horse could be here", layers: [["fog", "M-1 -1h2v2h-2Z"]] },
        { label: "a call", layers: [["ring", stamp(CALL, [0, 0])]] },
        { label: `the last ${TRAIL_MOVES} moves`, layers: [["trail", "M-0.8 0H0.8"]] },
    ],
    open(setup, steps) {
        const { rows, cols } = setup;
        const turns = steps
            .slice(1)
            .filter((lines) => lines.length > 0)
            .map(([move, answer = ""]) => ({ move: numbersIn(move), answer: numbersIn(answer) }));
        const grid = [
            ...Array.from({ length: rows }, (_, y) => `M1 ${y + 1}h${cols}`),
            ...Array.from({ length: cols }, (_, x) => `M${x + 1} 1v${rows}`),
        ].join("");
        return {
            width: cols + 2,
            height: rows + 2,
            frameAt: (step, span) =>
                horseFrame(setup, huntAfter(setup, turns.slice(0, step)), grid, span),
        };
    },
});

import { counted } from "../../game/picture.js";
import { figure, html, note, svg } from "./dom.js";
import { ascending, linearScale, logScale, quantile, roundSize } from "./scale.js";

/** @import { Scale } from "./scale.js" */
/** @import { Case } from "./types.js" */

const PLOT = { left: 50, right: 384, top: 10, bottom: 210, width: 400, height: 250 };
const BINS_MAX = 30;
const LOG_SCALE_FROM = 50; // the greatest value over the least
const TICK = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });

/**
 * An empty chart, and the functions that place values in it.
 * @param {string} description
 * @param {Scale & {title: string}} across
 * @param {Scale & {title: string}} up
 */
function axes(description, across, up) {
    /** @param {number} value */
    const x = (value) => PLOT.left + across.place(value) * (PLOT.right - PLOT.left);
    /** @param {number} value */
    const y = (value) => PLOT.bottom - up.place(value) * (PLOT.bottom - PLOT.top);
    const rules = [
        ...across.ticks.map((tick) => `M${x(tick)} ${PLOT.bottom}v4`),
        ...up.ticks.map((tick) => `M${PLOT.left} ${y(tick)}H${PLOT.right}`),
    ];
    const viewBox = `0 0 ${PLOT.width} ${PLOT.height}`;
    const chart = svg(
        "svg",
        { class: "chart", viewBox, role: "img", "aria-label": description },
        svg("path", { class: "rule", d: rules.join("") }),
        ...across.ticks.map((tick) =>
            svg("text", { x: x(tick), y: PLOT.bottom + 17 }, TICK.format(tick)),
        ),
        ...up.ticks.map((tick) =>
            svg("text", { class: "end", x: PLOT.left - 5, y: y(tick) + 4 }, TICK.format(tick)),
        ),
        svg("text", { x: (PLOT.left + PLOT.right) / 2, y: PLOT.height - 5 }, across.title),
        svg("text", { transform: `translate(11 ${PLOT.bottom / 2}) rotate(-90)` }, up.title),
    );
    return { chart, x, y };
}

/**
 * Whole costs get bins of a whole width, centred when it is 1.
 * @param {Float64Array} costs
 */
function binned(costs) {
    const [least, most] = [costs[0], costs[costs.length - 1]];
    const whole = costs.every(Number.isInteger);
    const finest = Math.max(whole ? 1 : 0, Math.abs(most) * 1e-9);
    const width = roundSize(Math.max((most - least) / BINS_MAX, finest) || 1);
    const single = whole && width === 1;
    const start = single ? least - 0.5 : Math.floor(least / width) * width;
    const counts = Array(Math.max(0, Math.floor((most - start) / width)) + 1).fill(0);
    for (const cost of costs) {
        counts[Math.max(0, Math.floor((cost - start) / width))]++;
    }
    return { start, width, counts, single };
}

/**
 * @param {Case[]} cases
 * @param {string} unit
 */
export function costHistogram(cases, unit) {
    const costs = ascending(cases.map((item) => item.cost));
    if (costs.length === 0) {
        return note("No case here passed with a cost.");
    }
    const { start, width, counts, single } = binned(costs);
    const summary =
        `${counted(costs.length, "passed case")}: least ${figure(costs[0])}, ` +
        `median ${figure(quantile(costs, 0.5))}, 90% at most ${figure(quantile(costs, 0.9))}, ` +
        `greatest ${figure(quantile(costs, 1))}.`;
    const { chart, x, y } = axes(
        `Histogram of costs. ${summary}`,
        { title: unit, ...linearScale(start, start + counts.length * width, single ? 1 : 0) },
        { title: "cases", ...linearScale(0, Math.max(...counts), 1) },
    );
    for (const [i, count] of counts.entries()) {
        const [low, high] = [start + i * width, start + (i + 1) * width];
        const range = single ? figure(low + 0.5) : `${figure(low)} to under ${figure(high)}`;
        // A lone outlier must stay visible beside a bin of thousands.
        const height = count && Math.max(1.5, y(0) - y(count));
        const box = { x: x(low) + 0.5, width: x(high) - x(low) - 1, y: y(0) - height, height };
        const tip = svg("title", {}, `${range}: ${counted(count, "case")}`);
        chart.append(svg("rect", { class: "bin", ...box }, tip));
    }
    return html("figure", {}, chart, html("figcaption", {}, summary));
}

/**
 * @param {Case[]} cases
 * @param {string} unit
 */
export function referencePlot(cases, unit) {
    const pairs = cases.flatMap(({ cost, reference_cost }) =>
        cost === undefined || reference_cost === undefined ? [] : [{ s: cost, j: reference_cost }],
    );
    if (pairs.length === 0) {
        return note("No case here passed with a reference cost.");
    }
    const values = ascending(pairs.flatMap(({ s, j }) => [s, j]));
    const [least, most] = [values[0], values[values.length - 1]];
    const scale =
        least > 0 && most / least >= LOG_SCALE_FROM
            ? logScale(least, most)
            : linearScale(Math.min(0, least), most, values.every(Number.isInteger) ? 1 : 0);
    const below = pairs.filter(({ s, j }) => s < j).length;
    const above = pairs.filter(({ s, j }) => s > j).length;
    const summary =
        `S is under J in ${counted(below, "case")} (circles), equal in ` +
        `${figure(pairs.length - below - above)} (on the line) and over J in ${figure(above)} ` +
        "(crosses).";
    const { chart, x, y } = axes(
        `Plot of S against J. ${summary}`,
        { title: `J, the reference's ${unit}`, ...scale },
        { title: `S, the solver's ${unit}`, ...scale },
    );
    // One mark for each spot keeps the drawing small however many cases there are.
    const marks = { under: new Set(), over: new Set() };
    for (const { s, j } of pairs) {
        const spot = `M${Math.round(x(j) / 2) * 2} ${Math.round(y(s) / 2) * 2}`;
        marks[s > j ? "over" : "under"].add(spot);
    }
    const circle = "m-2 0a2 2 0 0 0 4 0a2 2 0 0 0-4 0";
    const cross = "m-2-2l4 4m0-4l-4 4";
    chart.append(
        svg("path", { class: "under", d: [...marks.under].map((at) => at + circle).join("") }),
        svg("path", { class: "over", d: [...marks.over].map((at) => at + cross).join("") }),
        svg("path", { class: "even", d: `M${PLOT.left} ${PLOT.bottom}L${PLOT.right} ${PLOT.top}` }),
    );
    return html("figure", {}, chart, html("figcaption", {}, summary));
}

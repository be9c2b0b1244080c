import { counted } from "../../game/picture.js";
import { badge, figure, html, note, section, svg, table } from "./dom.js";

/** @import { Comparison, Estimate, Race, Variant } from "./types.js" */

/** @type {Record<string, "good" | "bad" | "plain">} */
const TONES = { better: "good", passed: "good", worse: "bad", failed: "bad", same: "plain" };

/** @param {string} outcome */
function outcomeBadge(outcome) {
    return badge(TONES[outcome] ?? "unsure", outcome);
}

/**
 * An estimate and its interval as distances from "no change": logarithms, for a ratio.
 * @param {Estimate} estimate
 */
function offsetsOf({ ratio, difference, interval }) {
    const isRatio = typeof ratio === "number";
    const middle = ratio ?? difference;
    const values = typeof middle === "number" ? [middle, ...(interval ?? [])] : [];
    return { isRatio, offsets: isRatio ? values.map(Math.log) : values };
}

/**
 * Ratios share one scale, and differences another; "no change" is in the middle of both.
 * @param {Estimate[]} estimates
 */
function intervalDrawer(estimates) {
    const reach = [Number.MIN_VALUE, Number.MIN_VALUE];
    for (const { isRatio, offsets } of estimates.map(offsetsOf)) {
        const sizes = offsets.filter(Number.isFinite).map(Math.abs);
        reach[Number(isRatio)] = Math.max(reach[Number(isRatio)], ...sizes);
    }
    return (/** @type {Estimate} */ estimate) => {
        const { isRatio, offsets } = offsetsOf(estimate);
        const [middle, low, high] = offsets.map((offset) => {
            const share = Math.max(-1, Math.min(offset / reach[Number(isRatio)], 1));
            return `${50 + 46 * share}%`;
        });
        return svg(
            "svg",
            { class: `interval ${TONES[estimate.outcome] ?? "unsure"}`, "aria-hidden": "true" },
            svg("line", { class: "even", x1: "50%", x2: "50%", y1: 0, y2: "100%" }),
            low && svg("line", { class: "span", x1: low, x2: high, y1: "50%", y2: "50%" }),
            middle && svg("circle", { cx: middle, cy: "50%", r: 5 }),
        );
    };
}

/** @param {Estimate} estimate */
function estimateText({ ratio, difference, interval }) {
    const isRatio = typeof ratio === "number";
    if (!isRatio && typeof difference !== "number") {
        return "nothing to compare";
    }
    const write = isRatio ? (/** @type {number} */ value) => value.toFixed(3) : figure;
    const range = interval ? interval.map(write).join(" to ") : "too few cases";
    return `${isRatio ? "ratio" : "difference"} ${write(ratio ?? difference ?? 0)} (${range})`;
}

/**
 * @param {string} label
 * @param {Estimate} estimate
 * @param {(estimate: Estimate) => Element} draw
 */
function estimateRow(label, estimate, draw) {
    const { cases, mean, baseline_mean, failed, baseline_failed } = estimate;
    const facts = [
        counted(cases ?? 0, "case"),
        typeof mean === "number" && `mean ${figure(mean)} against ${figure(baseline_mean)}`,
        (failed || baseline_failed) &&
            `${figure(failed)} failed against ${figure(baseline_failed)}`,
    ];
    return html(
        "div",
        { class: "estimate" },
        html("div", {}, html("b", {}, label), note(facts.filter(Boolean).join(", "))),
        draw(estimate),
        html("div", {}, outcomeBadge(estimate.outcome), note(estimateText(estimate))),
    );
}

/**
 * @param {string} title
 * @param {string[]} ids
 */
function idList(title, ids = []) {
    const summary = html("summary", {}, `${title}: ${counted(ids.length, "case")}`);
    return ids.length > 0 && html("details", {}, summary, html("pre", {}, ids.join("\n")));
}

/**
 * @param {Variant} variant
 * @param {number} index
 * @param {(estimate: Estimate) => Element} draw
 */
function variantSection(variant, index, draw) {
    const { name, sentence, groups = [], most_changed = [] } = variant;
    const changes = most_changed.map((item) => [
        item.id,
        figure(item.baseline),
        figure(item.value),
    ]);
    return section(
        `variant-${index + 1}`,
        name,
        html("p", {}, sentence),
        estimateRow("All cases", variant, draw),
        ...(groups.length > 1 ? groups.map((group) => estimateRow(group.name, group, draw)) : []),
        idList("Newly failing", variant.newly_failing),
        idList("Newly passing", variant.newly_passing),
        changes.length > 0 && table(["Most changed", "Baseline", "This solver"], changes),
    );
}

/** @param {Race} race */
function raceSection({ winner, ranking, cases_played, cases_available, more_cases }) {
    const rows = ranking.map(({ name, cases, failed, mean, beaten_by }) => [
        name,
        figure(cases),
        figure(failed),
        figure(mean),
        beaten_by ?? "–",
    ]);
    const extent = `after ${figure(cases_played)} of ${counted(cases_available, "case")}.`;
    const more = more_cases ? ` It would take about ${figure(more_cases)} more.` : "";
    return section(
        "race",
        "Race",
        html("p", {}, winner ? `${winner} wins ${extent}` : `No winner ${extent}${more}`),
        table(["Command", "Cases", "Failed", "Mean", "Beaten by"], rows),
    );
}

/** @param {NonNullable<Comparison["gate"]>} gate */
function gateSection({ name, outcome, reasons }) {
    return section(
        "gate",
        "Gate",
        html("p", {}, outcomeBadge(outcome), " ", name),
        html("ul", {}, ...reasons.map((reason) => html("li", {}, reason))),
    );
}

/** @param {Comparison} comparison */
export function comparisonPage({ scenario, metric, objective, baseline, variants, gate, race }) {
    const draw = intervalDrawer(
        variants.flatMap((variant) => [variant, ...(variant.groups ?? [])]),
    );
    const title = baseline ? `Comparison with ${baseline.name}` : `Gate of ${gate?.name}`;
    const guide =
        `Each dot is a solver's ${metric} against the baseline's, and each bar its 95% interval. ` +
        `The dashed line is no change; ${objective === "maximize" ? "right" : "left"} of it is ` +
        "better.";
    const heading = html("h1", {}, scenario ? `${title} on ${scenario.name}` : title);
    return [
        html("header", {}, heading, variants.length > 0 && note(guide)),
        ...(gate ? [gateSection(gate)] : []),
        ...(race ? [raceSection(race)] : []),
        ...variants.map((variant, index) => variantSection(variant, index, draw)),
    ];
}

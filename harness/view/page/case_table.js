import { counted } from "../../game/picture.js";
import { button, chooser, figure, html, note, section, verdictBadge } from "./dom.js";

/** @import { Case, Report } from "./types.js" */

// Only a page of rows is ever in the document, so its size does not grow with the report's.
const PAGE_ROWS = 25;

const NATURAL_ORDER = new Intl.Collator("en", { numeric: true });

/** @typedef {{title: string, value: (item: Case) => string | number | undefined}} Column */

/** @type {Column[]} */
const COLUMNS = [
    { title: "Case", value: (item) => item.id },
    { title: "Verdict", value: (item) => `${item.verdict} ${item.reason ?? ""}` },
    { title: "Score", value: (item) => item.score },
    { title: "S", value: (item) => item.cost },
    { title: "J", value: (item) => item.reference_cost },
    { title: "CPU ms", value: (item) => item.cpu_ms },
];

/**
 * Cases without a value come last in either direction.
 * @param {Case[]} cases
 * @param {Column} column
 * @param {number} direction
 */
function sortedBy(cases, column, direction) {
    return [...cases].sort((first, second) => {
        const [a, b] = [column.value(first), column.value(second)];
        if (a === undefined || b === undefined) {
            return Number(a === undefined) - Number(b === undefined);
        }
        const order = typeof a === "number" ? a - Number(b) : NATURAL_ORDER.compare(a, String(b));
        return direction * order;
    });
}

/**
 * @param {string} title
 * @param {string[] | undefined} lines
 */
function listing(title, lines) {
    return lines?.length ? [html("h3", {}, title), html("pre", {}, lines.join("\n"))] : [];
}

/** @param {Case} item */
function failureRow(item) {
    const details = html(
        "details",
        {},
        html("summary", {}, "Last lines"),
        ...listing("Dialogue: < judge, > solver", item.dialogue),
        ...listing("Standard error", item.errors),
        ...listing("To play it again", item.again ? [item.again] : []),
    );
    const message = html("p", {}, html("b", {}, item.reason), " ", item.message);
    const cell = html("td", { colspan: COLUMNS.length }, message, details);
    return html("tr", { class: "failure" }, cell);
}

/**
 * @param {Case} item
 * @param {(() => void) | undefined} watch
 */
function caseRows(item, watch) {
    const label = { class: "watch", "aria-label": `Watch ${item.id}` };
    const row = html(
        "tr",
        { class: "case" },
        html("td", {}, html("span", {}, item.id), watch && button("Watch", watch, label)),
        html("td", {}, verdictBadge(item.verdict)),
        ...COLUMNS.slice(2).map(({ value }) => {
            const number = value(item);
            return html("td", {}, figure(typeof number === "number" ? number : null));
        }),
    );
    return item.verdict === "AC" ? [row] : [row, failureRow(item)];
}

/**
 * @param {Report} report
 * @param {() => void} changed
 */
function caseFilter(report, changed) {
    const verdicts = [...new Set(report.cases.map((item) => item.verdict))].sort();
    const groups = [...new Set(report.cases.map((item) => item.group))];
    const hint = "Filter by id, reason or message";
    const search = html("input", { type: "search", placeholder: hint, "aria-label": hint });
    const verdict = chooser("Verdict", ["All verdicts", "Failed", ...verdicts], changed);
    const group = chooser("Group", ["All groups", ...groups], changed);
    search.addEventListener("input", changed);

    /** @param {Case[]} cases */
    function apply(cases) {
        const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
        /** @param {Case} item */
        const hasVerdict = (item) =>
            verdict.selectedIndex === 1
                ? !["AC", "JE"].includes(item.verdict)
                : item.verdict === verdict.value;
        return cases.filter((item) => {
            const text = `${item.id} ${item.reason ?? ""} ${item.message ?? ""}`.toLowerCase();
            return (
                (verdict.selectedIndex === 0 || hasVerdict(item)) &&
                (group.selectedIndex === 0 || item.group === groups[group.selectedIndex - 1]) &&
                words.every((word) => text.includes(word))
            );
        });
    }
    return { element: html("div", { class: "controls" }, search, verdict, group), apply };
}

/**
 * @param {Report} report
 * @param {Map<string, () => void>} watchers by case id
 */
export function caseTable(report, watchers) {
    let ordered = [
        ...report.cases.filter((item) => item.verdict !== "AC"),
        ...report.cases.filter((item) => item.verdict === "AC"),
    ];
    let first = 0;
    const filter = caseFilter(report, () => showFrom(0));
    const body = html("tbody");
    const count = html("span", { role: "status" });
    const previous = button("Previous", () => showFrom(first - PAGE_ROWS));
    const next = button("Next", () => showFrom(first + PAGE_ROWS));
    const headings = COLUMNS.map((column, index) => {
        const sorter = button(column.title, () => sortBy(index));
        return html("th", { scope: "col" }, sorter);
    });

    /** @param {number} start */
    function showFrom(start) {
        const matching = filter.apply(ordered);
        const shown = matching.slice(start, start + PAGE_ROWS);
        first = start;
        body.replaceChildren(...shown.flatMap((item) => caseRows(item, watchers.get(item.id))));
        const range = `${figure(start + 1)}–${figure(start + shown.length)}`;
        count.textContent = shown.length
            ? `${range} of ${counted(matching.length, "case")}`
            : "No case matches";
        previous.disabled = start === 0;
        next.disabled = start + PAGE_ROWS >= matching.length;
    }

    /** @param {number} index */
    function sortBy(index) {
        const descends = headings[index].getAttribute("aria-sort") === "ascending";
        for (const heading of headings) {
            heading.removeAttribute("aria-sort");
        }
        headings[index].setAttribute("aria-sort", descends ? "descending" : "ascending");
        ordered = sortedBy(report.cases, COLUMNS[index], descends ? -1 : 1);
        showFrom(0);
    }

    showFrom(0);
    const head = html("thead", {}, html("tr", {}, ...headings));
    return section(
        "cases",
        "Cases",
        note(`S is the solver's ${report.cost_unit}, and J the reference's. A heading sorts.`),
        filter.element,
        html("div", { class: "scrolls" }, html("table", {}, head, body)),
        html("div", { class: "controls" }, previous, next, count),
    );
}

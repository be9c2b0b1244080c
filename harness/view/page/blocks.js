// Lays out the document that every view shares. It chooses no words and rounds no figure.

import { html, section, svg } from "./dom.js";

/** @import { Block, Row } from "./types.js" */

/**
 * @param {Row} row
 * @param {number} reach the greatest distance from "no change" in its table
 */
function rowDrawing({ bar, interval }, reach) {
    if (bar) {
        const filled = bar[0] > 0 && html("div", { style: `width: ${100 * bar[0]}%` });
        return html("div", { class: "share" }, filled);
    }
    const [middle, low, high] = (interval ?? []).map((at) => `${50 + (46 * at) / reach}%`);
    return svg(
        "svg",
        { class: "interval", "aria-hidden": "true" },
        svg("line", { class: "even", x1: "50%", x2: "50%", y1: 0, y2: "100%" }),
        low && svg("line", { class: "span", x1: low, x2: high, y1: "50%", y2: "50%" }),
        middle && svg("circle", { cx: middle, cy: "50%", r: 4 }),
    );
}

/** @param {Block} block */
function tableOf({ columns, rows }) {
    const drawn = rows.some((row) => row.bar ?? row.interval);
    const reach = rows
        .flatMap((row) => row.interval ?? [])
        .reduce((most, at) => Math.max(most, Math.abs(at)), Number.MIN_VALUE);
    const body = html("tbody");
    for (const row of rows) {
        const cells = row.cells.map((text, at) =>
            html("td", { class: columns[at].kind, "data-title": columns[at].title }, text),
        );
        const drawing = drawn && html("td", { class: "drawing" }, rowDrawing(row, reach));
        body.append(html("tr", { class: row.tone }, ...cells, drawing));
    }
    const titles = columns.map(({ title, kind }) =>
        html("th", { scope: "col", class: kind }, title),
    );
    const head = html("thead", {}, html("tr", {}, ...titles, drawn && html("td")));
    return html("div", { class: "scrolls" }, html("table", {}, head, body));
}

/** @param {Block} block */
function blockElement(block) {
    if (block.kind === "table") {
        return tableOf(block);
    }
    if (block.kind !== "listing") {
        return html(block.kind === "title" ? "h1" : "p", { class: block.tone }, block.text);
    }
    const lines = html("pre", {}, block.lines.join("\n"));
    return block.text ? html("details", {}, html("summary", {}, block.text), lines) : lines;
}

/** @param {Block[]} blocks */
export function layOut(blocks) {
    const parts = [html("header")];
    for (const block of blocks) {
        if (block.kind === "heading") {
            parts.push(section(block.id ?? "", block.text));
        } else {
            parts[parts.length - 1].append(blockElement(block));
        }
    }
    return parts;
}

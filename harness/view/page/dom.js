// Every element is made here, and strings only ever become text nodes.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        element.setAttribute(name, String(value));
    }
    element.append(...children.flatMap((child) => (child ? [child] : [])));
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
    return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
    return filled(
        document.createElementNS("http://www.w3.org/2000/svg", tag),
        attributes,
        children,
    );
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 */
export function section(id, title, ...children) {
    return html("section", { id }, html("h2", {}, title), ...children);
}

/** @param {Child[]} children */
export function note(...children) {
    return html("p", { class: "note" }, ...children);
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
    const element = html("button", { type: "button", ...attributes }, label);
    element.addEventListener("click", action);
    return element;
}

/**
 * @param {string} label
 * @param {string[]} options
 * @param {(index: number) => void} action
 */
export function chooser(label, options, action) {
    const element = html("select", { "aria-label": label });
    for (const text of options) {
        element.append(html("option", {}, text));
    }
    element.addEventListener("change", () => action(element.selectedIndex));
    return element;
}

const MARKS = { good: "✓", bad: "✗", warning: "?" };

/**
 * A word with a sign as well as a colour.
 * @param {keyof typeof MARKS} tone
 * @param {string} word
 */
function badge(tone, word) {
    const mark = html("span", { "aria-hidden": "true" }, `${MARKS[tone]}\u00a0`);
    return html("span", { class: `badge ${tone}` }, mark, word);
}

/** @param {string} verdict */
export function verdictBadge(verdict) {
    if (verdict === "JE") {
        return badge("warning", verdict);
    }
    return badge(verdict === "AC" ? "good" : "bad", verdict);
}

/**
 * A number as the report has it. Rounded figures come with the document.
 * @param {number | null | undefined} number
 */
export function figure(number) {
    return typeof number === "number" ? String(Number(number.toPrecision(15))) : "-";
}

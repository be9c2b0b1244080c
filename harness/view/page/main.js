import { layOut } from "./blocks.js";
import { reportSections } from "./report.js";

/** @import { Data } from "./types.js" */

/** @type {Data} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const parts = [
    ...layOut(data.document.blocks),
    ...(data.report ? reportSections(data.report) : []),
];
document.querySelector("main")?.replaceChildren(...parts);
document.title = document.querySelector("h1")?.textContent ?? document.title;

import { layOut } from "./blocks.js";
import { reportParts } from "./report.js";

/** @import { Data } from "./types.js" */

/** @type {Data} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const report = data.report && reportParts(data.report);
const parts = [...layOut(data.document.blocks, report?.showSlice), ...(report?.sections ?? [])];
document.querySelector("main")?.replaceChildren(...parts);
document.title = document.querySelector("h1")?.textContent ?? document.title;

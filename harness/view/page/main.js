import { comparisonPage } from "./comparison.js";
import { reportPage } from "./report.js";

/** @import { Comparison, Report } from "./types.js" */

/** @type {Report | Comparison} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const parts = data.kind === "report" ? reportPage(data) : comparisonPage(data);
document.querySelector("main")?.replaceChildren(...parts);
document.title = document.querySelector("h1")?.textContent ?? document.title;

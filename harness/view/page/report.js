import { pictures } from "../../game/picture.js";
import { caseTable } from "./case_table.js";
import { costHistogram, referencePlot } from "./charts.js";
import { chooser, html, section } from "./dom.js";
import { Player } from "./player.js";

/** @import { Report } from "./types.js" */

/**
 * @param {string} id
 * @param {string} title
 * @param {Report} report
 * @param {typeof costHistogram} draw
 */
function chartSection(id, title, { cases, cost_unit }, draw) {
    const groups = [...new Set(cases.map((item) => item.group))];
    const holder = html("div", {}, draw(cases, cost_unit));
    const choice = chooser(`Group for ${title}`, ["All groups", ...groups], (index) => {
        const chosen = index ? cases.filter((item) => item.group === groups[index - 1]) : cases;
        holder.replaceChildren(draw(chosen, cost_unit));
    });
    return section(id, title, groups.length > 1 && choice, holder);
}

/** @param {Report} report */
export function reportSections(report) {
    const picture = pictures.get(report.game);
    const player = picture && report.replays.length > 0 ? new Player(report, picture) : null;
    const hasReference = report.cases.some((item) => item.reference_cost !== undefined);
    return [
        chartSection("costs", "Spread of costs", report, costHistogram),
        ...(hasReference ? [chartSection("reference", "S against J", report, referencePlot)] : []),
        ...(player ? [player.element] : []),
        caseTable(report, player?.watchers() ?? new Map()),
    ];
}

import { counted, pictures } from "../../game/picture.js";
import { caseTable } from "./case_table.js";
import { costHistogram, referencePlot } from "./charts.js";
import { badge, chooser, figure, html, note, section, table, verdictBadge } from "./dom.js";
import { Player } from "./player.js";

/** @import { Report } from "./types.js" */

/** @type {Record<string, string>} */
const VERDICT_MEANINGS = {
    AC: "accepted",
    WA: "wrong answer",
    TLE: "time limit",
    MLE: "memory limit",
    OLE: "output limit",
    RTE: "run-time error",
    JE: "judge error",
};

/**
 * @param {number} part
 * @param {number} whole
 */
function shareBar(part, whole) {
    const width = whole > 0 ? (100 * part) / whole : 0;
    return html("div", { class: "share" }, part > 0 && html("div", { style: `width: ${width}%` }));
}

/** @param {Report} report */
function reportHeader({ scenario, solver, reference, summary, complete, run }) {
    const failed = summary.cases - summary.passed;
    const facts = [
        `${scenario.game} game, seed ${scenario.seed}`,
        reference && `reference ${reference.name}`,
        scenario.objective === "maximize" && "a higher cost is better",
        run?.started,
        run?.version && `fogtrap ${run.version}`,
    ];
    return html(
        "header",
        {},
        html("h1", {}, `${solver.name} on ${scenario.name}`),
        html(
            "p",
            { class: "headline" },
            html("b", {}, figure(summary.score)),
            ` of ${figure(summary.max_score)} points `,
            failed > 0
                ? badge("bad", `${figure(failed)} of ${counted(summary.cases, "case")} failed`)
                : badge("good", `${counted(summary.cases, "case")} passed`),
            !complete && badge("unsure", "some of the scenario's cases were not played"),
        ),
        note(facts.filter(Boolean).join(" · ")),
    );
}

/** @param {Report} report */
function groupScores({ summary }) {
    const rows = summary.groups.map((group) => [
        group.name,
        `${figure(group.passed)} of ${figure(group.cases)}`,
        `${figure(group.score)} of ${figure(group.max_score)}`,
        shareBar(group.score ?? 0, group.max_score),
    ]);
    return section("groups", "Score by group", table(["Group", "Passed", "Points", "Share"], rows));
}

/** @param {Report} report */
function verdictCounts({ summary }) {
    const rows = Object.entries(summary.verdicts)
        .filter(([, count]) => count > 0)
        .map(([verdict, count]) => [
            html("span", {}, verdictBadge(verdict), " ", VERDICT_MEANINGS[verdict]),
            figure(count),
            shareBar(count, summary.cases),
        ]);
    return section("verdicts", "Verdicts", table(["Verdict", "Cases", "Share"], rows));
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Report} report
 * @param {typeof costHistogram} draw
 */
function chartSection(id, title, { cases, summary, cost_unit }, draw) {
    const groups = summary.groups.map((group) => group.name);
    const holder = html("div", {}, draw(cases, cost_unit));
    const choice = chooser(`Group for ${title}`, ["All groups", ...groups], (index) => {
        const chosen = index ? cases.filter((item) => item.group === groups[index - 1]) : cases;
        holder.replaceChildren(draw(chosen, cost_unit));
    });
    return section(id, title, groups.length > 1 && choice, holder);
}

/** @param {Report} report */
export function reportPage(report) {
    const picture = pictures.get(report.scenario.game);
    const player = picture && report.replays.length > 0 ? new Player(report, picture) : null;
    const hasReference = report.cases.some((item) => item.reference_cost !== undefined);
    return [
        reportHeader(report),
        groupScores(report),
        verdictCounts(report),
        chartSection("costs", "Spread of costs", report, costHistogram),
        ...(hasReference ? [chartSection("reference", "S against J", report, referencePlot)] : []),
        ...(player ? [player.element] : []),
        caseTable(report, player?.watchers() ?? new Map()),
    ];
}

// The page's data, as view/html.c writes it.

export interface Case {
    id: string;
    group: string;
    verdict: string;
    score: number;
    cost?: number;
    reference_cost?: number;
    cpu_ms?: number;
    // Only a failed case has the rest.
    reason?: string;
    message?: string;
    dialogue?: string[];
    stderr?: string[];
    again?: string;
}

export interface Replay {
    id: string;
    setup: Record<string, unknown>;
    /** Each step's legal lines, joined by newlines. */
    steps: string[];
    faults: { step: number; text: string }[];
    events: number[];
    cut: boolean;
}

interface Tally {
    score: number | null;
    max_score: number;
    cases: number;
    passed: number;
}

export interface Report {
    kind: "report";
    scenario: { name: string; game: string; seed: number; objective?: string | null };
    solver: { name: string };
    reference?: { name: string } | null;
    complete: boolean;
    summary: Tally & { verdicts: Record<string, number>; groups: (Tally & { name: string })[] };
    run?: { started?: string; version?: string } | null;
    cost_unit: string;
    cases: Case[];
    replays: Replay[];
}

export interface Estimate {
    name: string;
    cases: number;
    failed?: number;
    baseline_failed?: number;
    mean?: number | null;
    baseline_mean?: number | null;
    ratio?: number | null;
    difference?: number | null;
    interval?: [number, number] | null;
    outcome: string;
}

export interface Variant extends Estimate {
    sentence?: string;
    newly_failing?: string[];
    newly_passing?: string[];
    most_changed?: { id: string; baseline: number; value: number }[];
    groups?: Estimate[];
}

export interface Race {
    winner: string | null;
    ranking: {
        name: string;
        cases: number;
        failed: number;
        mean: number | null;
        beaten_by: string | null;
    }[];
    cases_played: number;
    cases_available: number;
    more_cases: number | null;
}

export interface Comparison {
    kind: "comparison";
    scenario?: { name: string };
    metric: string;
    objective?: string;
    baseline: { name: string } | null;
    variants: Variant[];
    gate?: { name: string; outcome: string; reasons: string[] } | null;
    race?: Race | null;
}

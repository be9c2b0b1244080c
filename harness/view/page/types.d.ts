// The page's data, as view/html.c writes it.

export type Tone = "plain" | "strong" | "faint" | "good" | "bad" | "warning";

export interface Row {
    cells: string[];
    tone: Tone;
    /** A share, from 0 to 1. */
    bar?: number[];
    /** A change and perhaps both its ends, as distances from "no change". */
    interval?: number[];
}

/** See view/document.h. */
export interface Block {
    kind: "title" | "heading" | "sentence" | "table" | "listing";
    tone: Tone;
    text: string;
    id?: string;
    lines: string[];
    columns: { title: string; kind: "name" | "figure" | "words" }[];
    rows: Row[];
}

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
    errors?: string[];
    again?: string;
}

export interface Replay {
    id: string;
    /** The worst game has the lowest. */
    rank: number;
    setup: Record<string, unknown>;
    /** Each step's lines, joined by newlines, and its frame. */
    steps: [string, unknown][];
    faults: { step: number; text: string }[];
    events: number[];
    cut: boolean;
}

export interface Report {
    game: string;
    cost_unit: string;
    maximize: boolean;
    cases: Case[];
    replays: Replay[];
}

export interface Data {
    document: { blocks: Block[] };
    report?: Report;
}

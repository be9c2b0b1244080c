/* The words in which a case ends. */
#ifndef FOGTRAP_BASE_VERDICT_H
#define FOGTRAP_BASE_VERDICT_H

#define VERDICTS(X) X(AC) X(WA) X(TLE) X(MLE) X(OLE) X(RTE) X(JE)

enum verdict {
#define X(name) VERDICT_##name,
    VERDICTS(X)
#undef X
    VERDICT_COUNT
};

/* In order of precedence: when several apply, the first wins. */
#define REASONS(X)                                                                                 \
    X(HARNESS, "harness", JE)                                                                      \
    X(JUDGE, "judge", JE)                                                                          \
    X(REFERENCE, "reference", JE)                                                                  \
    X(ESCAPED, "escaped", WA)                                                                      \
    X(BLOCK_LIMIT, "block-limit", WA)                                                              \
    X(MOVE_LIMIT, "move-limit", WA)                                                                \
    X(CALL_LIMIT, "call-limit", WA)                                                                \
    X(ILLEGAL_MOVE, "illegal-move", WA)                                                            \
    X(MALFORMED, "malformed", WA)                                                                  \
    X(EXTRA_OUTPUT, "extra-output", WA)                                                            \
    X(REJECTED, "rejected", WA)                                                                    \
    X(CPU, "cpu", TLE)                                                                             \
    X(IDLE, "idle", TLE)                                                                           \
    X(WALL, "wall", TLE)                                                                           \
    X(MEMORY, "memory", MLE)                                                                       \
    X(OUTPUT, "output", OLE)                                                                       \
    X(SIGNAL, "signal", RTE)                                                                       \
    X(EXIT_CODE, "exit-code", RTE)                                                                 \
    X(EARLY_EXIT, "early-exit", WA)

enum reason {
    REASON_NONE,
#define X(name, text, verdict) REASON_##name,
    REASONS(X)
#undef X
};

/* NULL-ended, by enum verdict. */
extern const char *const verdict_names[];

enum verdict reason_verdict(enum reason reason);

/* NULL for REASON_NONE. */
const char *reason_name(enum reason reason);

#endif

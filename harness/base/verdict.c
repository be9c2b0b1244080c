#include "base/verdict.h"

#include <stddef.h>

const char *const verdict_names[] = {
#define X(name) #name,
    VERDICTS(X)
#undef X
        NULL};

static const struct {
    const char *name;
    enum verdict verdict;
} reasons[] = {{NULL, VERDICT_AC},
#define X(name, text, verdict) {text, VERDICT_##verdict},
               REASONS(X)
#undef X
};

enum verdict reason_verdict(enum reason reason)
{
    return reasons[reason].verdict;
}

const char *reason_name(enum reason reason)
{
    return reasons[reason].name;
}

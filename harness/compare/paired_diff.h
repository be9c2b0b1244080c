/* One variant against the baseline, gathered case by case, and turned into a part of a comparison.
 */
#ifndef FOGTRAP_COMPARE_PAIRED_DIFF_H
#define FOGTRAP_COMPARE_PAIRED_DIFF_H

#include "compare/measure.h"
#include "compare/slices.h"

enum {
    CHANGES_SHOWN = 5
};

struct paired_diff {
    struct slicer slicer;    /* by `group`, and by the keys */
    const char *const *keys; /* of --by; NULL-ended, or NULL */
    struct texts newly_failing, newly_passing;
    /* The largest first; an unused one has no id. */
    struct changed_case rises[CHANGES_SHOWN], falls[CHANGES_SHOWN];
};

/* What a comparison keeps of it goes into the arena. It borrows the keys. */
struct paired_diff paired_diff_new(const char *const *keys, struct arena *arena);

void paired_diff_add(struct paired_diff *diff, const struct case_result *result,
                     struct sample baseline, struct sample variant);

/* Visits the slices of all the keys. Before that, it sets `*method` to the one under which all
 * their intervals hold at once. */
void paired_diff_visit(const struct paired_diff *diff, struct method *method, slice_visitor *visit,
                       void *context);

/* Those slices, the worst first. */
struct slices paired_diff_slices(const struct paired_diff *diff, struct method method);

void paired_diff_free(struct paired_diff *diff);

/* Its interval is in the arena. */
struct comparison_row comparison_row_of(const char *name, const struct pairs *pairs,
                                        const struct method *method, struct arena *arena);

/* A comparison with no variants yet. `baseline` is a name, or NULL. */
void comparison_start(struct comparison *comparison, const char *command,
                      const struct report_scenario *scenario, const struct measure *measure,
                      const char *baseline);

/* The diff has the comparison's arena. With `harm_first`, or if the variant is worse, the changed
 * cases start with those that got worse. */
void comparison_add_variant(struct comparison *comparison, const char *name,
                            const struct paired_diff *diff, const struct measure *measure,
                            bool harm_first);

#endif

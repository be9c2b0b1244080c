#include "compare/compare.h"

#include <string.h>

#include "compare/pairing.h"

/* Before and after a change, a solver has one name. Then its file tells the variant apart. */
static const char *name_variant(struct comparison *comparison, const struct report_reader *reader)
{
    const char *name = arena_clean(&comparison->arena, span_of(reader->report.solver.name));
    bool taken = strcmp(name, comparison->baseline.name) == 0;
    for (size_t i = 0; i < comparison->variants.count; i++)
        taken |= strcmp(name, comparison->variants.items[i].all.name) == 0;
    return taken ? arena_printf(&comparison->arena, "%s (%s)", name, reader->name) : name;
}

bool compare_reports(struct comparison *comparison, struct report_reader *const *readers,
                     size_t count, enum metric metric, const char *const *keys, struct error *error)
{
    const struct report *first = &readers[0]->report;
    struct baseline baseline;
    bool fine = baseline_read(&baseline, readers[0], metric, error);
    baseline.measure.method.comparisons = count - 1;
    comparison_start(comparison, "compare", &first->scenario, &baseline.measure,
                     first->solver.name);
    baseline.keys = keys;
    for (size_t i = 1; fine && i < count; i++)
        fine = baseline_note_best(&baseline, readers[i], error);
    for (size_t i = 1; fine && i < count; i++) {
        struct pairing pairing;
        fine = pairing_make(&pairing, &baseline, readers[i], comparison, error);
        if (fine)
            comparison_add_variant(comparison, name_variant(comparison, readers[i]), &pairing.diff,
                                   &baseline.measure, false);
        paired_diff_free(&pairing.diff);
    }
    baseline_free(&baseline);
    return fine;
}

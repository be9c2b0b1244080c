#include "compare/compare.h"
#include "compare/gate.h"
#include "results.h"

enum {
    CASES = 40
};

static struct comparison compared(const double *old, const double *new, size_t count)
{
    struct report_reader *readers[] = {report_of(old, count, NULL), report_of(new, count, NULL)};
    struct comparison comparison;
    struct error error;
    assert_true(compare_reports(&comparison, readers, 2, METRIC_COST, NULL, &error));
    report_close(readers[0]);
    report_close(readers[1]);
    return comparison;
}

static void groups_add_up_and_sides_mirror(void **state)
{
    (void)state;
    for (int trial = 0; trial < 10; trial++) {
        double old[CASES], new[CASES];
        for (size_t i = 0; i < CASES; i++) {
            old[i] = roll(12) ? 1 + roll(100) : 0;
            new[i] = roll(12) ? 1 + roll(100 + 20 * trial) : 0;
        }
        struct comparison there = compared(old, new, CASES), back = compared(new, old, CASES);
        const struct variant *one = there.variants.items, *other = back.variants.items;
        const struct comparison_row *groups = one->groups.items;
        assert_int_equal(groups[0].compared + groups[1].compared, one->all.compared);
        assert_int_equal(groups[0].failed + groups[1].failed, other->all.baseline_failed);
        assert_int_equal(one->newly_failing.count, other->newly_passing.count);
        assert_float_equal(one->all.ratio * other->all.ratio, 1, 1e-6);
        assert_int_equal(one->all.outcome == RATED_WORSE, other->all.outcome == RATED_BETTER);
        arena_free(&there.arena);
        arena_free(&back.arena);
    }
}

static enum gate_outcome gated(const double *old, const double *new, struct gate_rules rules)
{
    struct report_reader *reader = report_of(new, 6, NULL);
    struct comparison comparison;
    struct error error;
    rules.baseline = report_of(old, 6, NULL);
    assert_true(gate_decide(&comparison, reader, &rules, &error));
    report_close(reader);
    report_close(rules.baseline);
    arena_free(&comparison.arena);
    return comparison.gate.outcome;
}

static void each_rule_can_fail_the_gate_alone(void **state)
{
    (void)state;
    static const double old[] = {10, 10, 10, 10, 10, 10}, dearer[] = {11, 11, 11, 11, 11, 11};
    struct gate_rules plain = {.min_score = NAN};
    assert_int_equal(gated(old, old, plain), GATE_PASSED);
    assert_int_equal(gated(old, (double[]){1, 1, 1, 1, 1, 0}, plain), GATE_FAILED);
    assert_int_equal(gated(old, dearer, plain), GATE_FAILED);
    assert_int_equal(gated(old, dearer, (struct gate_rules){.tolerance = 10, .min_score = NAN}),
                     GATE_PASSED);
    assert_int_equal(gated(old, old, (struct gate_rules){.min_score = 81}), GATE_FAILED);
    assert_int_equal(gated(old, (double[]){5, 15, 5, 16, 5, 15}, plain), GATE_UNDECIDED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_add_up_and_sides_mirror),
        cmocka_unit_test(each_rule_can_fail_the_gate_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

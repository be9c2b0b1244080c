#include "playing.h"
#include "stats/score.h"

/* The greatest k whose half-way mark, k - 1/2, is not above 10 (J/S)^2. */
static int plain_score(int64_t j, int64_t s)
{
    int score = 0;
    while (score < 10 && (2 * score + 1) * s * s <= 20 * j * j)
        score++;
    return score;
}

static void score_is_exact_on_both_sides_of_every_step(void **state)
{
    (void)state;
    for (int s = 1; s <= 10000; s++) {
        for (int k = 0; k <= 10; k++) {
            int near = (int)(s * sqrt((k + 0.5) / 10));
            for (int j = near > 1 ? near - 1 : 1; j <= near + 1; j++) {
                assert_int_equal(roi_score(s, j, false), plain_score(j, s));
                assert_int_equal(roi_score(j, s, true), plain_score(j, s));
            }
        }
    }
}

static void halves_round_up(void **state)
{
    (void)state;
    assert_int_equal(roi_score(14, 7, false), 3);
    assert_int_equal(roi_score(0x1p53, 0x1p52, false), 3);
    assert_int_equal(roi_score(0x1p53, 0x1p52 - 1, false), 2);
    assert_int_equal(roi_score(1.5, 0.75, false), 3);
    assert_int_equal(roi_score(40.6666666667, 20.3333333333, false), 3);
    assert_int_equal(roi_score(10.0000000001, 5.00000000003, false), 3);
    assert_int_equal(roi_score(40.666666668, 20.3333333333, false), 2);
    /* Just under 9.5, where no ratio gives an exact half. */
    assert_int_equal(roi_score(1, sqrt(0.95) - 1e-13, false), 9);
}

static void ratios_that_single_precision_gets_wrong(void **state)
{
    (void)state;
    assert_int_equal(roi_score(6161, 6005, false), 10);
    assert_int_equal(roi_score(9284, 7485, false), 6);
}

static void numbers_that_are_not_positive(void **state)
{
    (void)state;
    assert_int_equal(roi_score(0, 0, false), 10);
    assert_int_equal(roi_score(-5, -4, false), 10);
    assert_int_equal(roi_score(-4, -5, false), 0);
    assert_int_equal(roi_score(3, 0, false), 0);
    assert_int_equal(roi_score(-3, 4, true), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(score_is_exact_on_both_sides_of_every_step),
        cmocka_unit_test(halves_round_up),
        cmocka_unit_test(ratios_that_single_precision_gets_wrong),
        cmocka_unit_test(numbers_that_are_not_positive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <signal.h>
#include <sys/param.h>

#include "match/referee.h"
#include "playing.h"

static const struct limits limits = {.cpu_ms = 1000, .wall_ms = 4000, .memory_mb = 64};
static const struct ending clean_exit = {.exit_code = 0}, crash = {.signal = SIGSEGV};

/* "1 0 1" wins at once. A `chunk` of 0 gives all the bytes together. */
static struct outcome judge(struct span bytes, size_t chunk, const struct ending *ending)
{
    json_t *setup = setup_of("horse",
                             "{\"rows\": 2, \"cols\": 2, \"hedgehog\": {\"x\": 1, \"y\": 1}, "
                             "\"horse\": {\"x\": 2, \"y\": 1}, \"policy\": \"still\"}",
                             0);
    struct outcome outcome = {0};
    struct referee referee;
    referee_start(&referee, game_type_named("horse"), setup, NULL, &outcome);
    chunk = chunk ? chunk : bytes.size;
    for (size_t at = 0; at < bytes.size; at += chunk)
        referee_hear(&referee, (struct span){bytes.data + at, MIN(chunk, bytes.size - at)});
    referee_conclude(&referee, ending, &limits);
    json_decref(setup);
    return outcome;
}

/* Also checks that nothing depends on how the bytes arrive. */
static void assert_reason(const char *text, const struct ending *ending, enum reason reason)
{
    struct outcome whole = judge(span_of(text), 0, ending);
    if (whole.facts.reason != reason)
        fail_msg("\"%.40s\" gave reason %d, not %d", text, whole.facts.reason, reason);
    assert_true((reason == REASON_NONE) == (whole.message.size == 0));
    for (size_t chunk = 1; chunk <= 3; chunk++) {
        struct outcome split = judge(span_of(text), chunk, ending);
        assert_int_equal(split.facts.reason, reason);
        assert_string_equal(buffer_text(&split.message), buffer_text(&whole.message));
        assert_string_equal(buffer_text(&split.dialogue), buffer_text(&whole.dialogue));
        outcome_free(&split);
    }
    outcome_free(&whole);
}

static void loose_layout_is_accepted(void **state)
{
    (void)state;
    assert_reason("1 0 1\n", &clean_exit, REASON_NONE);
    assert_reason("\r\n\n \t0  0\t0 \r\n\n+1 -0 01\r\n \n\t", &clean_exit, REASON_NONE);
}

static void unfinished_last_line_counts_only_after_exit_0(void **state)
{
    (void)state;
    assert_reason("1 0 1", &clean_exit, REASON_NONE);
    assert_reason("1 0", &clean_exit, REASON_MALFORMED);
    assert_reason("1 0 1\nbye", &clean_exit, REASON_EXTRA_OUTPUT);
    assert_reason("1 0", &crash, REASON_SIGNAL);
    assert_reason("1 0", &(struct ending){.exit_code = 3}, REASON_EXIT_CODE);
    assert_reason("1 0 1\nbye", &crash, REASON_SIGNAL);
}

static void first_row_of_the_table_wins(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        enum reason broken_rule, if_nothing_else;
    } outputs[] = {
        {"1 0 1\n", REASON_NONE, REASON_NONE},
        {"0 0 1\n", REASON_NONE, REASON_EARLY_EXIT},
        {"-1 0 1\nnonsense\n", REASON_ILLEGAL_MOVE, REASON_NONE},
        {"nonsense\n1 0 1\n", REASON_MALFORMED, REASON_NONE},
        {"1 0 1\n0 0 1\n", REASON_EXTRA_OUTPUT, REASON_NONE},
    };
    for (int faults = 0; faults < 32; faults++) {
        bool cpu = faults & 1, wall = faults & 2, memory = faults & 4, signalled = faults & 8;
        bool code = !signalled && faults & 16;
        struct ending ending = {
            .usage = {.cpu_us = 1000000 + cpu, .peak_rss_kb = 65536 + memory},
            .stopped_for = wall ? REASON_WALL : REASON_NONE,
            .signal = signalled ? SIGABRT : 0,
            .exit_code = code,
        };
        for (size_t i = 0; i < COUNT_OF(outputs); i++) {
            assert_reason(outputs[i].text, &ending,
                          outputs[i].broken_rule ? outputs[i].broken_rule
                          : cpu                  ? REASON_CPU
                          : wall                 ? REASON_WALL
                          : memory               ? REASON_MEMORY
                          : signalled            ? REASON_SIGNAL
                          : code                 ? REASON_EXIT_CODE
                                                 : outputs[i].if_nothing_else);
        }
    }
}

static void line_of_64_kib_is_the_longest(void **state)
{
    (void)state;
    static const char *const line_ends[] = {"\n", "\r\n", ""};
    for (size_t i = 0; i < COUNT_OF(line_ends); i++) {
        for (int size = 65536; size <= 65537; size++) {
            struct buffer text = {0};
            buffer_printf(&text, "%*s%s", size, "1 0 1", line_ends[i]);
            assert_reason(text.data, &clean_exit, size == 65536 ? REASON_NONE : REASON_OUTPUT);
            if (size == 65537)
                assert_reason(text.data, &crash, REASON_OUTPUT);
            buffer_free(&text);
        }
    }
}

static void nul_does_not_end_a_line(void **state)
{
    (void)state;
    struct outcome outcome = judge((struct span){"1 0 1\0\n", 7}, 0, &clean_exit);
    assert_int_equal(outcome.facts.reason, REASON_MALFORMED);
    assert_non_null(strstr(buffer_text(&outcome.message), "move 1: \"1 0 1\\x00\""));
    outcome_free(&outcome);
}

static void failure_keeps_the_last_lines_and_names_the_move(void **state)
{
    (void)state;
    struct buffer text = {0}, tail = {0};
    for (int i = 0; i < 5000; i++)
        buffer_add_text(&text, "0 0 0\n");
    for (int i = 0; i < OUTCOME_TAIL_LINES / 2; i++)
        buffer_add_text(&tail, ">0 0 0\n<0 0 0\n");
    struct outcome outcome = judge(buffer_span(&text), 0, &crash);
    assert_string_equal(buffer_text(&outcome.dialogue), tail.data);
    assert_non_null(strstr(buffer_text(&outcome.message), "move 5001: ended with signal SIGSEGV"));
    outcome_free(&outcome);
    buffer_free(&text);
    buffer_free(&tail);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loose_layout_is_accepted),
        cmocka_unit_test(unfinished_last_line_counts_only_after_exit_0),
        cmocka_unit_test(first_row_of_the_table_wins),
        cmocka_unit_test(line_of_64_kib_is_the_longest),
        cmocka_unit_test(nul_does_not_end_a_line),
        cmocka_unit_test(failure_keeps_the_last_lines_and_names_the_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

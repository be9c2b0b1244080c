/* The search for the best setting, as steps to be played. It knows nothing of games or processes.
 *
 * Two rounds run at once and their steps alternate, so that there is work for the workers while one
 * step is awaited and the next is planned. What a step holds depends only on the results of earlier
 * ones, never on when they came. A last round picks the winner among a few finalists. */
#ifndef FOGTRAP_TUNE_SEARCH_H
#define FOGTRAP_TUNE_SEARCH_H

#include "tune/advisor.h"

enum {
    SEARCH_LANES = 2
};

/* Each of these settings plays each of these cases. */
struct step {
    size_t trials[ROUND_SETTINGS_MAX], count;
    size_t first_case, cases;
};

/* A setting that was played. */
struct trial {
    struct setting setting;
    size_t first_played; /* how many cases the search had played before */
    size_t cases, failed, valued;
    double total; /* of its `valued` values */
    bool lost_by_failures;
};

struct search {
    struct advisor advisor;
    struct loss_scale scale;
    struct trial *trials; /* the start is the first */
    size_t trial_count, trials_max;
    size_t best; /* so far */
    struct milestone {
        size_t played, best;
    } * milestones; /* one for each finished round */
    size_t played;

    size_t budget, promised; /* the cases that were played, or may be by the rounds under way */
    size_t round_size, round_cases_max, rounds, rounds_started, rounds_finished;
    size_t next_case;
    struct lane {
        struct round round;
        size_t first_case;
        struct step step;
    } lanes[SEARCH_LANES]; /* the first is awaited first */
    size_t lane_count, lanes_given;
};

/* The least budget that a search can work with. */
size_t search_least_budget(const struct space *space);

/* Cases are numbered from 0, without end; any `distinct_cases` in a row are all different. */
void search_start(struct search *search, const struct space *space, bool maximize, size_t budget,
                  size_t distinct_cases, uint64_t seed);

/* False if there is none until more results are added. */
bool search_next_step(struct search *search, struct step *step);

/* The results of the oldest step: all cases of its first setting, then of the second, and so on. */
void search_add_step(struct search *search, const struct sample *samples);

/* In all, at most: a few fixed cases cannot use up a large budget. */
size_t search_expected_plays(const struct search *search);

bool search_is_over(const struct search *search);

void search_free(struct search *search);

#endif

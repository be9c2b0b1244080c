#include "tune/findings.h"

#include "base/figure.h"
#include "base/text.h"
#include "compare/paired_diff.h"
#include "compare/wording.h"

static json_t *parameters_of(struct tuner *tuner, size_t trial)
{
    return arena_keep(&tuner->arena,
                      space_to_json(tuner->space, &tuner->search.trials[trial].setting));
}

static struct tuned_setting setting_of(struct tuner *tuner, size_t trial)
{
    const char *line =
        space_line(tuner->space, &tuner->search.trials[trial].setting, &tuner->arena);
    struct error ignored;
    /* A line break or a tab between words must not turn into an escape. */
    struct command quoted = {.words = text_is_clean(line) ? NULL : command_split(line, &ignored)};
    struct buffer text = {0};
    if (quoted.words)
        command_add_quoted(&text, &quoted);
    else
        text_add_clean(&text, span_of(line));
    command_free(&quoted);
    return (struct tuned_setting){parameters_of(tuner, trial), arena_take(&tuner->arena, &text)};
}

/* NAN where a model has run off the scale. */
static double mean_of(const struct search *search, double loss)
{
    double mean = loss_to_mean(&search->scale, loss);
    return isfinite(mean) && search->advisor.loss.observations.count > 0 ? round_to_digits(mean, 6)
                                                                         : NAN;
}

static double adjusted_mean(const struct search *search, const struct trial *trial)
{
    const struct model *model = &search->advisor.loss;
    double total = 0, weights = 0;
    for (size_t i = 0; i < model->observations.count; i++) {
        const struct observation *seen = &model->observations.items[i];
        if (seen->setting != &trial->setting)
            continue;
        double weight = 1 / fmax(seen->variance, 1e-18);
        total += weight * (seen->value + seen->left_out - model_round_effect(model, seen->round));
        weights += weight;
    }
    return mean_of(search, total / weights);
}

/* Where it has seen few cases, the model may go far beyond any setting that was played. */
static double within_trials(const struct search *search, double mean)
{
    double worst = NAN;
    for (size_t i = 0; i < search->trial_count; i++)
        worst = (search->scale.maximize ? fmin : fmax)(worst,
                                                       adjusted_mean(search, &search->trials[i]));
    return (search->scale.maximize ? fmax : fmin)(mean, worst);
}

static struct tuned_parameter parameter_of(const struct tuner *tuner, size_t at)
{
    const struct parameter *parameter = &tuner->space->parameters[at];
    const struct search *search = &tuner->search;
    const struct advisor *advisor = &search->advisor;
    const struct setting *best = &search->trials[search->best].setting;
    double rise = advisor_sure_rise(advisor, best, at);
    double worst =
        rise > 0 ? within_trials(search, mean_of(search, model_mean(&advisor->loss, best) + rise))
                 : NAN;
    return (struct tuned_parameter){
        .name = parameter->name,
        .range = parameter->range,
        .scale = parameter->listed.count ? SCALE_LIST
                 : parameter->is_log     ? SCALE_LOG
                 : parameter->is_whole   ? SCALE_WHOLE
                                         : SCALE_REAL,
        .values = parameter->listed,
        .worst_mean = worst,
        .causes_failures = advisor_sees_failures(advisor, best, at),
    };
}

static struct confirmation confirmation_of(struct tuner *tuner)
{
    struct arena *arena = &tuner->arena;
    struct confirmation found = {
        .present = true,
        .row = comparison_row_of("best", &tuner->confirmation, &tuner->measure.method, arena),
        .sentence = "The search found nothing better than the start.",
        .held_back = (int64_t)tuner->supply.held_back,
    };
    if (tuner->search.best == 0) {
        found.row.outcome = RATED_SAME;
        found.row.ratio = 1;
        while (found.row.interval.count < 2)
            LIST_ADD(arena, found.row.interval, 1);
    } else {
        struct buffer sentence = {0};
        wording_add_sentence(&sentence, "The best setting", "the start", &tuner->confirmation,
                             &tuner->measure);
        found.sentence = arena_take(arena, &sentence);
    }
    return found;
}

static struct texts with_warnings(struct tuner *tuner, struct texts notes)
{
    const struct search *search = &tuner->search;
    size_t passed = 0, valued = 0;
    for (size_t i = 0; i < search->trial_count; i++) {
        passed += search->trials[i].cases - search->trials[i].failed;
        valued += search->trials[i].valued;
    }
    if (passed == 0 && search->played > 0)
        LIST_ADD(&tuner->arena, notes, "No setting passed a single case.");
    if (passed > 0 && valued == 0)
        LIST_ADD(&tuner->arena, notes,
                 "No case had a cost, so only failures counted; --metric cpu would compare times.");
    if (tuner->supply.shares_inputs)
        LIST_ADD(&tuner->arena, notes,
                 "Some inputs could not be held back: on those, the confirmation has new seeds but "
                 "the search's input.");
    return notes;
}

struct tuning findings_of(struct tuner *tuner, struct texts notes)
{
    const struct search *search = &tuner->search;
    struct arena *arena = &tuner->arena;
    struct tuning tuning = {
        .scenario = {tuner->scenario->name, tuner->scenario->game->name},
        .metric = tuner->measure.metric,
        .objective = search->scale.maximize ? OBJECTIVE_MAXIMIZE : OBJECTIVE_MINIMIZE,
        .budget = (int64_t)tuner->budget,
        .cases_played = (int64_t)tuner->played,
        .notes = with_warnings(tuner, notes),
        .start = setting_of(tuner, 0),
        .best = setting_of(tuner, search->best),
    };
    if (tuner_is_over(tuner))
        tuning.confirmation = confirmation_of(tuner);
    for (size_t at = 0; at < tuner->space->count; at++)
        LIST_ADD(arena, tuning.parameters, parameter_of(tuner, at));
    for (size_t i = 0; i < search->rounds_finished; i++) {
        const struct milestone *milestone = &search->milestones[i];
        double loss = model_mean(&search->advisor.loss, &search->trials[milestone->best].setting);
        LIST_ADD(arena, tuning.milestones,
                 (struct tuning_milestone){(int64_t)milestone->played, (int64_t)milestone->best,
                                           mean_of(search, loss)});
    }
    for (size_t i = 0; i < search->trial_count; i++) {
        const struct trial *trial = &search->trials[i];
        LIST_ADD(arena, tuning.trials,
                 (struct tuned_trial){parameters_of(tuner, i), (int64_t)trial->cases,
                                      (int64_t)trial->failed, trial->total / (double)trial->valued,
                                      adjusted_mean(search, trial), (int64_t)trial->first_played});
    }
    return tuning;
}

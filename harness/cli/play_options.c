#include "cli/play_options.h"

#include "os/cpus.h"
#include "pool/wire.h"
#include "scenario/keys.h"

bool play_options_read(struct play_options *options, const struct call *call, struct error *error)
{
    *options = (struct play_options){
        .pin = !call_value(call, "no-pin"),
        .overrides.has_seed = call_value(call, "seed") != NULL,
        .globs = call_values(call, "case"),
    };
    struct overrides *overrides = &options->overrides;
    int64_t jobs = 0;
    if (!call_integer(call, "jobs", 1, WIRE_WORKERS_MAX, &jobs, error))
        return false;
    options->jobs = jobs > 0 ? (int)jobs : cpus_available();
    return call_integer(call, "seed", 0, SEED_MAX, &overrides->seed, error) &&
           call_integer(call, "repeat", 1, SCENARIO_CASES_MAX, &overrides->repeat, error) &&
           call_integer(call, "cpu-ms", 1, LIMIT_MS_MAX, &overrides->cpu_ms, error);
}

bool play_options_find_solver(struct command *solver, const struct call *call,
                              const struct game_type *game, struct error *error)
{
    *solver = (struct command){0};
    if (call->solver[0] && *call->solver[0])
        return command_find(solver, call->solver, NULL, error);
    return fail_input(error, "no solver is given; end the command with -- ./your-solver%s%s",
                      game ? ", or try a bundled one: -- " : "",
                      game ? game->suggested_solver : "");
}

#include "match/generated_input.h"

#include <string.h>

#include "base/json.h"
#include "match/lone_run.h"
#include "match/ruling.h"
#include "os/files.h"
#include "scenario/generator.h"

static void blame(struct outcome *outcome, const json_t *setup, const char *fault)
{
    struct buffer name = {0};
    generator_add_name(&name, setup);
    outcome_blame(outcome, REASON_JUDGE, "%s %s", buffer_text(&name), fault);
    buffer_free(&name);
}

/* Returns whether the hash is the first of its setup, or the same as the first. */
static bool check_repeats(const json_t *setup, uint64_t hash, struct outcome *outcome)
{
    uint64_t first = generator_recall(setup);
    if (first == 0)
        generator_remember(setup, hash);
    else if (first != hash)
        blame(outcome, setup,
              "is not repeatable: it printed two different inputs; take all chance from {seed}");
    return first == 0 || first == hash;
}

static bool generate(const struct match *match, const struct command *command, const char *path,
                     uint64_t *hash)
{
    struct process_tree tree = {.supervisor = match->supervisor,
                                .role = ROLE_JUDGE,
                                .limits = match->scenario->judge.limits};
    struct buffer fault = {0};
    *hash = HASH_START;
    if (!lone_run(&tree, command, "/dev/null", path))
        match_fail_start(match, command);
    else if (ending_fault(&tree.ending, &tree.limits) != REASON_NONE)
        ruling_describe_failure(&fault, &tree);
    else if (!file_hash(path, hash) || *hash == HASH_START)
        buffer_add_text(&fault, "printed nothing; the input is what it writes to standard output");
    if (fault.size > 0)
        blame(match->outcome, match->setup, buffer_text(&fault));
    buffer_free(&fault);
    buffer_free(&tree.errors);
    return match->outcome->facts.reason == REASON_NONE && !match->supervisor->cancelled &&
           check_repeats(match->setup, *hash, match->outcome);
}

bool generated_input_make(const struct match *match, const char *path)
{
    struct command command;
    struct error error;
    if (!generator_command(&command, match->setup, match->scenario->directory, &error)) {
        outcome_blame(match->outcome, REASON_HARNESS, "%s", error.text);
        return false;
    }
    uint64_t hash;
    bool made = (generator_recall(match->setup) != 0 || generate(match, &command, path, &hash)) &&
                generate(match, &command, path, &hash);
    command_free(&command);
    const char *wanted = json_text_at(match->setup, "input_digest");
    if (made && *wanted && strcmp(wanted, digest_of(hash).text) != 0) {
        blame(match->outcome, match->setup,
              "has changed, or is not repeatable: its input does not have the case's input_digest");
        made = false;
    }
    match->outcome->facts.input_hash = made ? hash : 0;
    return made;
}

void generated_input_note(json_t *setup, struct outcome *outcome)
{
    uint64_t hash = outcome->facts.input_hash;
    if (hash != 0 && check_repeats(setup, hash, outcome))
        json_put(setup, "input_digest", json_string(digest_of(hash).text));
}

/* A scenario file. It is refused with the file's name, or its cases start, and can be pasted. */
#include <string.h>

#include "base/json.h"
#include "scenario/scenario.h"
#include "target.h"

static bool parse(struct scenario *scenario, struct span text, struct error *error)
{
    return scenario_parse(scenario, "s.json", "/nonexistent", text, &(struct overrides){0}, error);
}

static void check_case(const struct scenario *scenario, size_t index)
{
    struct scenario_case item = scenario_case_at(scenario, index);
    INSIST(item.id[0] != '/' && strncmp(item.id, "../", 3) != 0 && !strstr(item.id, "/../"));
    struct buffer text = {0};
    game_free(scenario->game->start(item.setup, &text));

    buffer_truncate(&text, 0);
    buffer_printf(&text, "{\"version\": 1, \"game\": \"%s\", ", scenario->game->name);
    buffer_add_text(&text, "\"groups\": [{\"name\": \"g\", \"points\": 1, \"cases\": [");
    json_add_compact(&text, item.setup);
    buffer_add_text(&text, "]}]}");
    struct scenario pasted;
    struct error error;
    INSIST(parse(&pasted, buffer_span(&text), &error));
    struct scenario_case again = scenario_case_at(&pasted, 0);
    INSIST(json_equal(item.setup, again.setup));
    scenario_case_free(&again);
    scenario_case_free(&item);
    scenario_free(&pasted);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct scenario scenario;
    struct error error = {0};
    if (!parse(&scenario, fuzz_input(data, size), &error)) {
        INSIST(error.status == STATUS_BAD_INPUT && strncmp(error.text, "s.json", 6) == 0);
    } else if (scenario.game->judge == JUDGE_BUILT_IN) {
        INSIST(scenario.case_count >= 1 && scenario.case_count <= SCENARIO_CASES_MAX);
        for (size_t third = 0; third <= 2; third++)
            check_case(&scenario, (scenario.case_count - 1) * third / 2);
    }
    scenario_free(&scenario);
    return 0;
}

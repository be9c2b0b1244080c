#include "dialogue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns false if the judge's answers fit no horse. */
static bool trade_moves(struct hunt *hunt, step_chooser *choose, void *state)
{
    while (hunt->remaining > 0) {
        struct point step = choose(hunt, state);
        printf("%d %d %d\n", step.x, step.y, hunt_is_possible(hunt, plus(hunt->hedgehog, step)));
        fflush(stdout);

        int found;
        struct point heard;
        if (scanf("%d %d %d", &found, &heard.x, &heard.y) != 3 || found)
            return true;
        if (heard.x < -1 || heard.x > 1 || heard.y < -1 || heard.y > 1 || (heard.x && heard.y))
            return false;
        hunt_advance(hunt, step, heard);
    }
    return false;
}

static int play_case(step_chooser *choose, void *state)
{
    int rows, cols, x, y;
    if (scanf("%d %d %d %d", &rows, &cols, &x, &y) != 4)
        return EXIT_SUCCESS;

    struct hunt hunt = {0};
    const char *failure = NULL;
    if (x < 1 || x > cols || y < 1 || y > rows)
        failure = "the hedgehog is outside the valley";
    else if (!hunt_init(&hunt, rows, cols, (struct point){x - 1, y - 1}))
        failure = "out of memory";
    else if (!trade_moves(&hunt, choose, state))
        failure = "no horse fits the judge's answers";
    hunt_free(&hunt);
    if (failure)
        fprintf(stderr, "%s\n", failure);
    return failure ? EXIT_FAILURE : EXIT_SUCCESS;
}

int dialogue_play(step_chooser *choose, void *state)
{
    const char *reuse = getenv("FOGTRAP_REUSE");
    if (!reuse || strcmp(reuse, "1") != 0)
        return play_case(choose, state);
    int status = EXIT_SUCCESS;
    for (char seed[32]; status == EXIT_SUCCESS && scanf("%31s", seed) == 1;)
        status = play_case(choose, state);
    return status;
}

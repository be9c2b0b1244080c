/* The lines of a game, from a transcript or from what a user typed or logged. */
#ifndef FOGTRAP_GAME_TRANSCRIPT_LINES_H
#define FOGTRAP_GAME_TRANSCRIPT_LINES_H

#include <stdint.h>

#include "game/picture.h"

struct transcript_line {
    struct span text; /* borrowed; trimmed, not blank, without its mark */
    uint32_t number;  /* of its line in the file */
    enum side side;
};

struct transcript_lines {
    struct transcript_line *lines; /* the owner frees them */
    size_t count, capacity;
};

/* A marked line is taken as it stands. Any other may have a label, as in "judge: CAT 0 1", a
 * comment after # or //, and two columns, as in "CAT 0 1   BLOCK 2 0". */
struct transcript_lines transcript_lines_split(struct span text);

#endif

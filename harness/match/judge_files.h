/* The files through which an external judge learns of one case, and answers. */
#ifndef FOGTRAP_MATCH_JUDGE_FILES_H
#define FOGTRAP_MATCH_JUDGE_FILES_H

#include "match/ruling.h"

enum {
    JUDGE_ARGUMENTS_MAX = 3
};

/* All paths are absolute, and NULL where the protocol has no use for them. */
struct judge_files {
    enum protocol protocol;
    char *input, *answer;
    char *scratch; /* a directory that holds what we make */
    char *reply;   /* Kattis's feedback directory, or testlib's output file */
    const char *arguments[JUDGE_ARGUMENTS_MAX + 1]; /* in the protocol's order; NULL-ended */
};

/* `input` starts from `directory`. Close the files even if this fails. */
bool judge_files_open(struct judge_files *files, enum protocol protocol, const char *directory,
                      const char *input, struct error *error);

/* Makes a Kattis validator's nextpass.in the input; false if it left none. */
bool judge_files_take_next_pass(struct judge_files *files);

/* Adds the message and the number that a Kattis validator left, if any. */
void judge_files_read_feedback(const struct judge_files *files, struct ruling *ruling);

void judge_files_close(struct judge_files *files);

#endif

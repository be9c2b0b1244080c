/* A comparison, as report/comparison.h builds it, for people. */
#ifndef FOGTRAP_VIEW_COMPARISON_VIEW_H
#define FOGTRAP_VIEW_COMPARISON_VIEW_H

#include <jansson.h>
#include <stdio.h>

/* One line, in the colour of the outcome. */
void view_sentence(FILE *out, const json_t *variant);

/* A table by group, and the cases that changed. */
void view_details(FILE *out, const json_t *variant);

void view_notes(FILE *out, const json_t *comparison);

/* A race's ranking, and its winner or what is missing for one. */
void view_race(FILE *out, const json_t *comparison, const char *noun);

#endif

/* Pairs reports with a baseline. Memory holds 32 bytes for each of the baseline's cases: hashes of
 * its id and setup, and its sample. The other report only streams past. */
#ifndef FOGTRAP_COMPARE_BASELINE_H
#define FOGTRAP_COMPARE_BASELINE_H

#include "report/paired_diff.h"
#include "report/report_reader.h"

struct baseline {
    const char *path;
    struct report_reader *reader;
    struct measure measure;
    struct baseline_case *cases; /* by the hash of the id */
    size_t count;
};

/* A JE case is an error of STATUS_HARNESS, here and below. Close it even if this fails. */
bool baseline_open(struct baseline *baseline, const char *path, enum metric metric,
                   struct error *error);
void baseline_close(struct baseline *baseline);

struct pairing {
    struct paired_diff diff;
    size_t missing;             /* cases that only the baseline has */
    size_t added, added_failed; /* cases that only the report has */
    json_t *first_failure;      /* the first case that fails and did not in the baseline, or NULL */
    json_t *lowest_scoring;     /* a case */
};

/* Fails unless some cases pair and all with one id have one setup. Against a zeroed baseline every
 * case is an added one. Free the pairing even if this fails. */
bool baseline_pair(struct baseline *baseline, struct report_reader *report, const char *path,
                   struct pairing *pairing, struct error *error);
void pairing_free(struct pairing *pairing);

/* After a pairing: fails, naming one, if the report at `path` lacked any of the baseline's cases.
 */
bool baseline_check_covered(struct baseline *baseline, const struct pairing *pairing,
                            const char *path, struct error *error);

/* Appends to `notes` what a reader should know about the two reports. */
void baseline_add_notes(const struct baseline *baseline, const json_t *head, const char *path,
                        const struct pairing *pairing, json_t *notes);

#endif

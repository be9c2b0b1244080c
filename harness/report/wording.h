/* Estimates in plain words. */
#ifndef FOGTRAP_REPORT_WORDING_H
#define FOGTRAP_REPORT_WORDING_H

#include "base/buffer.h"
#include "report/measure.h"

/* "1 case", "12 cases". */
void wording_add_cases(struct buffer *out, double count);

/* A ratio as "+11.1%", or a difference as "-3.25". */
void wording_add_change(struct buffer *out, double estimate, bool is_ratio);

/* "11.1% more moves (95% interval +9.0% to +13.2%, 100 cases)". */
void wording_add_values(struct buffer *out, const struct pairs *pairs,
                        const struct measure *measure);

/* The whole estimate, failures included, as a sentence. */
void wording_add_sentence(struct buffer *out, const char *variant, const char *baseline,
                          const struct pairs *pairs, const struct measure *measure);

#endif

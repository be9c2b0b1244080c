/* The linear algebra of the model. A matrix is square, and stored row by row. */
#ifndef FOGTRAP_TUNE_MATRIX_H
#define FOGTRAP_TUNE_MATRIX_H

#include <stddef.h>

double dot(const double *one, const double *other, size_t size);

/* Replaces the lower triangle of a symmetric matrix, which is all that it reads, by its Cholesky
 * factor. No pivot's square is let fall below `least`, so rounding cannot make it fail. */
void matrix_factor(double *matrix, size_t size, double least);

/* Multiplies the vector by the inverse of a factor. */
void matrix_solve(const double *factor, size_t size, double *vector);

/* Sets row i of `out` to column i of the factor's inverse. The product of two such rows is an entry
 * of the inverse of the matrix that was factored. */
void matrix_invert(const double *factor, size_t size, double *out);

#endif

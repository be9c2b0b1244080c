#include "tune/matrix.h"

#include <math.h>
#include <string.h>

double dot(const double *one, const double *other, size_t size)
{
    double sums[4] = {0}; /* independent, so that the additions overlap */
    size_t i = 0;
    for (; i + 4 <= size; i += 4) {
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += one[i + lane] * other[i + lane];
    }
    for (; i < size; i++)
        sums[0] += one[i] * other[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static void solve_from(const double *factor, size_t size, size_t first, size_t end, double *vector)
{
    for (size_t i = first; i < end; i++) {
        const double *row = factor + i * size;
        vector[i] = (vector[i] - dot(row + first, vector + first, i - first)) / row[i];
    }
}

void matrix_factor(double *matrix, size_t size, double least)
{
    for (size_t i = 0; i < size; i++) {
        double *row = matrix + i * size;
        solve_from(matrix, size, 0, i, row);
        row[i] = sqrt(fmax(row[i] - dot(row, row, i), least));
    }
}

void matrix_solve(const double *factor, size_t size, double *vector)
{
    solve_from(factor, size, 0, size, vector);
}

void matrix_invert(const double *factor, size_t size, double *out)
{
    memset(out, 0, size * size * sizeof *out);
    for (size_t i = 0; i < size; i++) {
        out[i * size + i] = 1;
        solve_from(factor, size, i, size, out + i * size);
    }
}

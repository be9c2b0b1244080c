#include "hunt.h"

#include <stdlib.h>

bool hunt_init(struct hunt *hunt, int rows, int cols, struct point hedgehog)
{
    *hunt = (struct hunt){
        .rows = rows,
        .cols = cols,
        .hedgehog = hedgehog,
        .remaining = (size_t)rows * cols,
        .box = {.high = {cols - 1, rows - 1}},
        .dropped = calloc((size_t)rows * cols, sizeof *hunt->dropped),
        .in_row = calloc(rows, sizeof *hunt->in_row),
        .in_col = calloc(cols, sizeof *hunt->in_col),
    };
    if (!hunt->dropped || !hunt->in_row || !hunt->in_col)
        return false;
    for (int y = 0; y < rows; y++)
        hunt->in_row[y] = cols;
    for (int x = 0; x < cols; x++)
        hunt->in_col[x] = rows;
    return true;
}

void hunt_free(struct hunt *hunt)
{
    free(hunt->dropped);
    free(hunt->in_row);
    free(hunt->in_col);
}

static void drop(struct hunt *hunt, struct point cell)
{
    if (!hunt_is_possible(hunt, cell))
        return;
    hunt->dropped[(size_t)cell.y * hunt->cols + cell.x] = true;
    hunt->in_row[cell.y]--;
    hunt->in_col[cell.x]--;
    if (--hunt->remaining == 0)
        return;
    struct box *box = &hunt->box;
    while (hunt->in_col[box->low.x] == 0)
        box->low.x++;
    while (hunt->in_col[box->high.x] == 0)
        box->high.x--;
    while (hunt->in_row[box->low.y] == 0)
        box->low.y++;
    while (hunt->in_row[box->high.y] == 0)
        box->high.y--;
}

/* Drops the line of cells, if any, that the latest step has carried out of the valley. */
static void drop_outside(struct hunt *hunt)
{
    struct box box = hunt->box;
    int col = hunt->drift.x > 0 ? hunt->cols - hunt->drift.x : -hunt->drift.x - 1;
    int row = hunt->drift.y > 0 ? hunt->rows - hunt->drift.y : -hunt->drift.y - 1;
    if (col >= box.low.x && col <= box.high.x)
        for (int y = box.low.y; y <= box.high.y; y++)
            drop(hunt, (struct point){col, y});
    if (row >= box.low.y && row <= box.high.y)
        for (int x = box.low.x; x <= box.high.x; x++)
            drop(hunt, (struct point){x, row});
}

void hunt_advance(struct hunt *hunt, struct point step, struct point heard)
{
    struct point landing = plus(hunt->hedgehog, step);
    if (hunt_is_possible(hunt, landing)) {
        hunt->calls++;
        hunt->latest_call = hunt->moves;
        drop(hunt, landing);
    }
    hunt->hedgehog = minus(landing, heard);
    hunt->drift = plus(hunt->drift, heard);
    hunt->heard = heard;
    hunt->moves++;
    drop_outside(hunt);
}

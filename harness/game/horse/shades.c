#include "game/horse/shades.h"

#include <string.h>
#include <sys/param.h>

double shade_scale(const struct weights *weights)
{
    const struct fog *fog = &weights->fog;
    double most = 0;
    for (struct point start = fog->low; start.y <= fog->high.y; start.y++) {
        for (start.x = fog->low.x; start.x <= fog->high.x; start.x++) {
            double weight = weights_on(weights, point_plus(start, fog->shift));
            most = MAX(most, weight);
        }
    }
    return most;
}

int shade_of(const struct weights *weights, struct point cell, double scale)
{
    /* Exact quarters are common, and rounding must not tip them over. */
    double weight = weights_on(weights, cell);
    return weight > 0 ? 1 + (int)((SHADE_MAX - 1e-6) * weight / scale) : 0;
}

struct shading {
    const struct weights *weights;
    const struct fog *fog;
    double scale;
};

/* Whether each start from `first` along its row to `right` may be given the shade. */
static bool suits(const struct shading *shading, int shade, struct point first, int right)
{
    for (struct point start = first; start.x <= right; start.x++) {
        struct point cell = point_plus(start, shading->fog->shift);
        if (fog_has(shading->fog, cell) &&
            shade_of(shading->weights, cell, shading->scale) != shade)
            return false;
    }
    return true;
}

void shades_add_changes(const struct weights *weights, const struct fog *fog, uint8_t *shown,
                        struct buffer *out)
{
    const struct shading shading = {weights, fog, shade_scale(weights)};
    struct point low = weights->fog.low, high = weights->fog.high;
    int cols = fog->valley.cols;
    for (struct point start = low; start.y <= high.y; start.y++) {
        for (start.x = low.x; start.x <= high.x; start.x++) {
            if (suits(&shading, shown[(start.y - 1) * cols + start.x - 1], start, start.x))
                continue;
            int shade = shade_of(weights, point_plus(start, fog->shift), shading.scale);
            int right = start.x, bottom = start.y;
            while (right < high.x &&
                   suits(&shading, shade, (struct point){right + 1, start.y}, right + 1))
                right++;
            while (bottom < high.y &&
                   suits(&shading, shade, (struct point){start.x, bottom + 1}, right))
                bottom++;
            for (int y = start.y; y <= bottom; y++)
                memset(&shown[(y - 1) * cols + start.x - 1], shade, right - start.x + 1);
            buffer_printf(out, ",%d,%d,%d,%d,%d", start.x, start.y, right, bottom, shade);
        }
    }
}

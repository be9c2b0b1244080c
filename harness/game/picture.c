#include "game/picture.h"

#include "base/memory.h"

struct canvas canvas_new(int width, int height)
{
    return (struct canvas){
        .width = width,
        .height = height,
        .tiles = must_calloc((size_t)width * height + 1, sizeof(struct tile)),
    };
}

void canvas_put(struct canvas *canvas, struct spot spot, char glyph, enum ink ink)
{
    canvas->tiles[spot.row * canvas->width + spot.column] = (struct tile){glyph, ink};
}

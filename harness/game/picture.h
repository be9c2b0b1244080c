/* A game as a spectator sees it: from the dialogue alone, whoever judged it. Unlike `struct game`,
 * a scene checks both sides, and goes on as best it can after a line that breaks a rule.
 * picture.js draws its frames in the browser. */
#ifndef FOGTRAP_GAME_PICTURE_H
#define FOGTRAP_GAME_PICTURE_H

#include <jansson.h>

#include "base/buffer.h"

/* The values are a transcript's marks. */
enum side {
    SIDE_UNKNOWN = 0,
    SIDE_JUDGE = '<',
    SIDE_SOLVER = '>',
};

enum ink {
    INK_PLAIN,
    INK_FAINT,
    INK_HINT, /* where the opponent can go, or be */
    INK_OPPONENT,
    INK_SOLVER,
};

struct tile {
    char glyph; /* 0 for a gap */
    unsigned char ink;
};

struct spot {
    int column, row;
};

struct canvas {
    int width, height;
    struct tile *tiles;      /* row by row; the owner frees them */
    struct spot focus, next; /* a small window shows the first, and the second if it can */
};

/* Makes a blank canvas. */
struct canvas canvas_new(int width, int height);
void canvas_put(struct canvas *canvas, struct spot spot, char glyph, enum ink ink);

/* Each game's own state starts with this. */
struct scene {
    struct buffer fault; /* the rule that was just broken, to follow the quoted line */
    bool won;            /* the judge's next line, if any, starts another game */
    const char *legend;  /* what the canvas's glyphs mean */
};

/* Lines come trimmed and never blank. */
struct picture_type {
    /* Whether a dialogue of this game can start so. `second` may be empty. */
    bool (*recognises)(struct span first, struct span second);

    /* `setup` is a checked setup, or holds only what `conclude` put there. */
    struct scene *(*open)(const json_t *setup);

    /* Who says a line that has no mark. */
    enum side (*speaker)(const struct scene *scene, struct span line);

    void (*hear)(struct scene *scene, enum side side, struct span line);

    /* After the last line: sets the fault if the judge's silence means a lost game, and adds to
     * `setup` any secret that the ending gave away. */
    void (*conclude)(struct scene *scene, json_t *setup);

    /* Appends the position in a few words. */
    void (*add_caption)(const struct scene *scene, struct buffer *out);

    struct canvas (*paint)(const struct scene *scene);

    /* Appends the position as the JSON that the game's picture.js draws. It is called for each step
     * in order, so a frame may hold only what changed. */
    void (*add_frame)(const struct scene *scene, struct buffer *out);

    /* Frees what the scene's own state points to. May be NULL. */
    void (*release)(struct scene *scene);
};

#endif

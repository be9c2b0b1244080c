#include "prove/tie_tree.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* The part of a game that no earlier game shares. Twig 0 is the root, so as a child or a sibling
 * 0 means none. */
struct twig {
    struct turn *turns; /* from turn `start` to the game's end */
    uint16_t start, end;
    uint32_t parent, child, sibling;
};

/* A turn of a twig before which it has no branches. Chance only falls along a twig, so one bud for
 * each, in a heap with the greatest chance on top, finds the likeliest branch. */
struct bud {
    double chance; /* of each of the turn's tied steps */
    uint32_t twig, turn;
};

static struct turn *turn_of(const struct twig *twig, size_t turn)
{
    return &twig->turns[turn - twig->start];
}

static void push_bud(struct tie_tree *tree, struct bud bud)
{
    size_t at = tree->bud_count++;
    for (; at > 0 && tree->buds[(at - 1) / 2].chance < bud.chance; at = (at - 1) / 2)
        tree->buds[at] = tree->buds[(at - 1) / 2];
    tree->buds[at] = bud;
}

static struct bud pop_bud(struct tie_tree *tree)
{
    struct bud *buds = tree->buds, top = buds[0], last = buds[--tree->bud_count];
    size_t at = 0;
    for (size_t below; (below = 2 * at + 1) < tree->bud_count; at = below) {
        below += below + 1 < tree->bud_count && buds[below + 1].chance > buds[below].chance;
        if (buds[below].chance <= last.chance)
            break;
        buds[at] = buds[below];
    }
    buds[at] = last;
    return top;
}

/* Moves the bud on to its twig's first branch; drops it if there is none. */
static void queue_bud(struct tie_tree *tree, struct bud bud)
{
    const struct twig *twig = &tree->twigs[bud.twig];
    while (!turn_of(twig, bud.turn)->untried) {
        if (++bud.turn == twig->end)
            return;
        bud.chance /= turn_of(twig, bud.turn)->ways;
    }
    push_bud(tree, bud);
}

static void close_branch(struct tie_tree *tree, struct turn *turn, int step)
{
    tree->branches -= turn->untried >> step & 1;
    turn->untried &= ~(1U << step);
}

static double chance_of(const struct trail *trail, size_t turns)
{
    double chance = 1;
    for (size_t i = 0; i < turns; i++)
        chance /= trail->turns[i].ways;
    return chance;
}

static void grow_twig(struct tie_tree *tree, uint32_t parent, const struct trail *trail,
                      size_t start)
{
    if (tree->games == tree->capacity) {
        tree->capacity = 2 * tree->capacity + 64;
        tree->twigs = must_realloc(tree->twigs, tree->capacity, sizeof *tree->twigs);
        tree->buds = must_realloc(tree->buds, tree->capacity, sizeof *tree->buds);
    }
    uint32_t index = tree->games++;
    size_t size = (trail->length - start) * sizeof(struct turn);
    struct twig *twig = &tree->twigs[index];
    *twig = (struct twig){
        .turns = must_malloc(size), .start = start, .end = trail->length, .parent = parent};
    memcpy(twig->turns, &trail->turns[start], size);
    if (index > 0) {
        twig->sibling = tree->twigs[parent].child;
        tree->twigs[parent].child = index;
        /* The parent keeps count of the tie at which they fork. */
        close_branch(tree, turn_of(&tree->twigs[parent], start), twig->turns[0].step);
        twig->turns[0].untried = 0;
    }
    for (size_t turn = start; turn < trail->length; turn++)
        tree->branches += __builtin_popcount(turn_of(twig, turn)->untried);
    tree->covered += chance_of(trail, trail->length);
    queue_bud(tree, (struct bud){chance_of(trail, start + 1), index, start});
}

static uint32_t child_at(const struct tie_tree *tree, uint32_t parent, size_t turn, int step)
{
    uint32_t child = tree->twigs[parent].child;
    while (child && (tree->twigs[child].start != turn || tree->twigs[child].turns[0].step != step))
        child = tree->twigs[child].sibling;
    return child;
}

bool tie_tree_add(struct tie_tree *tree, const struct trail *trail,
                  struct contradiction *contradiction)
{
    if (tree->games == 0)
        grow_twig(tree, 0, trail, 0);
    /* Games with the same steps and answers end together, so no twig is read past its end. */
    uint32_t index = 0;
    for (size_t turn = 0; turn < trail->length; turn++) {
        struct turn now = trail->turns[turn];
        if (turn_of(&tree->twigs[index], turn)->step != now.step) {
            uint32_t child = child_at(tree, index, turn, now.step);
            if (!child) {
                grow_twig(tree, index, trail, turn);
                break;
            }
            index = child;
        }
        struct turn before = *turn_of(&tree->twigs[index], turn);
        if (memcmp(before.block, now.block, CAT_PACKED_SIZE) != 0) {
            *contradiction = (struct contradiction){turn, before, now};
            return false;
        }
    }
    return true;
}

static struct bud pop_live_bud(struct tie_tree *tree)
{
    for (;;) {
        struct bud bud = pop_bud(tree);
        if (turn_of(&tree->twigs[bud.twig], bud.turn)->untried)
            return bud;
        queue_bud(tree, bud); /* games have taken its branches since it was queued */
    }
}

void tie_tree_take_branch(struct tie_tree *tree, struct trail *way)
{
    struct bud bud = pop_live_bud(tree);
    const struct twig *twig = &tree->twigs[bud.twig];
    struct turn *fork = turn_of(twig, bud.turn);
    int step = __builtin_ctz(fork->untried);
    close_branch(tree, fork, step);
    queue_bud(tree, bud);

    way->length = bud.turn + 1;
    way->turns[bud.turn] = (struct turn){.step = step};
    for (size_t turn = bud.turn; turn-- > 0;) {
        while (turn < twig->start)
            twig = &tree->twigs[twig->parent];
        way->turns[turn] = *turn_of(twig, turn);
    }
}

void tie_tree_free(struct tie_tree *tree)
{
    for (size_t i = 0; i < tree->games; i++)
        free(tree->twigs[i].turns);
    free(tree->twigs);
    free(tree->buds);
    *tree = (struct tie_tree){0};
}

#include "match/line_splitter.h"

enum {
    BULK_BYTES = 4096, /* stdio's buffer for a pipe */
    PIECE_BYTES = 65536,
};

char dialogue_mark(enum role speaker)
{
    return speaker == ROLE_JUDGE ? '<' : '>';
}

static void hand_on(struct dialogue *dialogue, enum role speaker, bool last)
{
    struct buffer *text = &dialogue->unfinished[speaker];
    dialogue->take(dialogue->taker, (struct line_piece){speaker, buffer_span(text),
                                                        !dialogue->begun[speaker], last});
    buffer_truncate(text, 0);
    dialogue->begun[speaker] = !last;
}

static void end_line(struct dialogue *dialogue, enum role speaker)
{
    if (dialogue->begun[speaker] || dialogue->unfinished[speaker].size > 0)
        hand_on(dialogue, speaker, true);
}

void dialogue_hear(void *listener, enum role speaker, struct span bytes)
{
    struct dialogue *dialogue = listener;
    enum role other = role_opposite(speaker);
    if (!dialogue->in_bulk[other] || dialogue->begun[other])
        end_line(dialogue, other);
    dialogue->in_bulk[speaker] = bytes.size >= BULK_BYTES;

    const char *end = bytes.data + bytes.size;
    for (struct span piece; span_cut(&bytes, '\n', &piece);) {
        bool complete = piece.data + piece.size < end;
        buffer_add(&dialogue->unfinished[speaker], piece);
        if (complete || dialogue->unfinished[speaker].size >= PIECE_BYTES)
            hand_on(dialogue, speaker, complete);
    }
}

void dialogue_flush(struct dialogue *dialogue)
{
    enum role first = dialogue->begun[ROLE_SOLVER] ? ROLE_SOLVER : ROLE_JUDGE;
    end_line(dialogue, first);
    end_line(dialogue, role_opposite(first));
    for (int role = 0; role < ROLE_COUNT; role++)
        buffer_free(&dialogue->unfinished[role]);
}

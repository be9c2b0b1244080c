/* Waits for the answer to a move that is still in its buffer. */
#include "hedgehog.h"

int main(void)
{
    hear(2);
    fputs(WINNING_MOVE, stdout);
    hear(1);
}

/* Wins and exits without reading anything. */
#include "hedgehog.h"

int main(void)
{
    say(WINNING_MOVE);
}

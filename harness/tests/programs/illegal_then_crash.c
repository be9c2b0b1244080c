/* Leaves the valley, and crashes without waiting for an answer. */
#include "hedgehog.h"

int main(void)
{
    say(ILLEGAL_MOVE);
    raise(SIGSEGV);
}

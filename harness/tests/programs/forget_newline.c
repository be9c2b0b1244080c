/* Flushes a move that has no line end. */
#include "hedgehog.h"

int main(void)
{
    hear(2);
    say("1 0 1");
    hear(1);
}

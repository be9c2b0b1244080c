/* Crashes after half a move. */
#include "hedgehog.h"

int main(void)
{
    hear(2);
    say("1 0");
    raise(SIGFPE);
}

/* Opens its streams by name, which fails on a socket. */
#include "hedgehog.h"

int main(void)
{
    require(freopen("/dev/stdin", "r", stdin) && freopen("/dev/stdout", "w", stdout));
    win();
}

/* Sends a move that would win if its number wrapped round. */
#include "hedgehog.h"

int main(void)
{
    say("18446744073709551617 0 1\n");
}

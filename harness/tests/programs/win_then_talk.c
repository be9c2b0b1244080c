/* Wins, then prints more. */
#include "hedgehog.h"

int main(void)
{
    win();
    say("found it\n");
}

/* Wins, then never exits. */
#include "hedgehog.h"

int main(void)
{
    win();
    doze();
}

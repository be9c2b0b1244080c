/* Wins, then crashes. */
#include "hedgehog.h"

int main(void)
{
    win();
    abort();
}

/* Plays properly. */
#include "hedgehog.h"

int main(void)
{
    win();
}

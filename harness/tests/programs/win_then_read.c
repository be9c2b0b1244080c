/* Wins, and reads on until its input is closed. */
#include "hedgehog.h"

int main(void)
{
    win();
    while (getchar() != EOF)
        continue;
}

/* Sends blank lines for ever. */
#include "hedgehog.h"

int main(void)
{
    for (;;)
        putchar('\n');
}

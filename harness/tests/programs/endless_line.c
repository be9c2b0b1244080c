/* Never ends its line. */
#include "hedgehog.h"

int main(void)
{
    for (;;)
        putchar('1');
}

/* Takes a gigabyte, slowly enough to be stopped on the way, and never exits. */
#include "hedgehog.h"

int main(void)
{
    for (int i = 0; i < 256; i++) {
        map(4 * MEGABYTE, MAP_POPULATE);
        usleep(1000);
    }
    doze();
}

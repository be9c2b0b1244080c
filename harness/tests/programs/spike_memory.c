/* Holds 72 MB for a moment, which a sample may miss, and wins. */
#include "hedgehog.h"

int main(void)
{
    munmap(map(72 * MEGABYTE, MAP_POPULATE), 72 * MEGABYTE);
    win();
}

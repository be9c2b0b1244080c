/* Reserves 16 GB that it never touches, as many runtimes do, and wins. */
#include "hedgehog.h"

int main(void)
{
    map(16384 * MEGABYTE, MAP_NORESERVE);
    win();
}

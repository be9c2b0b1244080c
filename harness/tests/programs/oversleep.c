/* Sleeps without reading. */
#include "hedgehog.h"

int main(void)
{
    doze();
}

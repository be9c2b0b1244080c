/* Loops for ever. */
#include "hedgehog.h"

int main(void)
{
    spin();
}

/* Crashes with no output. */
#include "hedgehog.h"

int main(void)
{
    raise(SIGSEGV);
}

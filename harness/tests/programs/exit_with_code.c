/* Explains itself and fails. */
#include "hedgehog.h"

int main(void)
{
    fputs("no such file\n", stderr);
    return 7;
}

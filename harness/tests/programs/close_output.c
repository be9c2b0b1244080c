/* Closes its output, then waits for an answer. */
#include "hedgehog.h"

int main(void)
{
    close(STDOUT_FILENO);
    hear(3);
}

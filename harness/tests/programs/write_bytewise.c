/* Writes one byte at a time. */
#include "hedgehog.h"

int main(void)
{
    hear(2);
    for (const char *at = "0 0 0\r\n" WINNING_MOVE; *at; at++) {
        say((char[]){*at, 0});
        usleep(500);
    }
    hear(2);
}

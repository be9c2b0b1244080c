/* Puts NULs, broken UTF-8 and terminal escapes on both streams. */
#include "hedgehog.h"

int main(void)
{
    static const char garbage[] = "1\0 \xff\xc0\x80 \x1b[2J\xc2\x9b\a\n";
    fwrite(garbage, sizeof garbage - 1, 1, stderr);
    fwrite(garbage, sizeof garbage - 1, 1, stdout);
}

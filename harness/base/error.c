#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(struct error *error, enum status status, const char *format, ...)
{
    char text[sizeof error->text]; /* so that an argument may be the old text */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(error->text, text, sizeof text);
    error->status = status;
}

enum status status_of_errno(int number)
{
    switch (number) {
    case EAGAIN:
    case EDQUOT:
    case EFBIG:
    case EIO:
    case EMFILE:
    case ENFILE:
    case ENOMEM:
    case ENOSPC:
    case EPIPE:
        return STATUS_HARNESS;
    default:
        return STATUS_BAD_INPUT;
    }
}

void error_set_errno(struct error *error, const char *subject, const char *action)
{
    int number = errno;
    error_set(error, status_of_errno(number), "%s: cannot %s: %s", subject, action,
              strerror(number));
}

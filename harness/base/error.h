/* A function that can fail takes a `struct error *` last, and returns false or NULL with it set. */
#ifndef FOGTRAP_BASE_ERROR_H
#define FOGTRAP_BASE_ERROR_H

#include <stdbool.h>
#include <stdio.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* The program's exit codes. */
enum status {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_HARNESS = 3,
    STATUS_UNDECIDED = 4,
    STATUS_INTERRUPTED = 130,
};

struct error {
    enum status status;
    char text[2048]; /* may quote users' bytes: clean it before showing it */
};

PRINTF_LIKE(3) void error_set(struct error *error, enum status status, const char *format, ...);

/* These evaluate to false, for `return fail_input(...)`. */
#define fail_input(error, ...) (error_set(error, STATUS_BAD_INPUT, __VA_ARGS__), false)
#define fail_harness(error, ...) (error_set(error, STATUS_HARNESS, __VA_ARGS__), false)

/* Whose fault a failed system call is: running out of something is never the caller's. */
enum status status_of_errno(int number);

/* "SUBJECT: cannot ACTION: what errno says". */
void error_set_errno(struct error *error, const char *subject, const char *action);
#define fail_errno(error, subject, action) (error_set_errno(error, subject, action), false)

#endif

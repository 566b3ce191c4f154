/* Checks that end the host, with their place, when they fail. */
#ifndef CHECK_H
#define CHECK_H

#include <kirin.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define CHECK(condition) check_equal(!!(condition), 1, #condition, __FILE__, __LINE__)
#define EQUAL(got, want) check_equal((int64_t)(got), (int64_t)(want), #got, __FILE__, __LINE__)
#define OK(call) check_equal(call, KIRIN_OK, #call, __FILE__, __LINE__)
#define TEXT(got, want) check_text(got, want, true, __FILE__, __LINE__)
#define CONTAINS(got, part) check_text(got, part, false, __FILE__, __LINE__)

void check_equal(int64_t got, int64_t want, const char *what, const char *file, int line);
void check_text(const char *got, const char *want, bool whole, const char *file, int line);

/* Names what this thread is doing, for a check in a loop. */
void during(const char *activity);

/* This thread's kirin_last_error(). */
const char *message(void);

/* Prints a figure for the Go side. */
void figure(const char *name, double value);

#endif

/* The parsers that read what others wrote. Each target takes any bytes, and aborts if a promise
 * is broken. libFuzzer and a seeded unit test both drive them. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    const char *seeds;          /* a directory of the source tree */
    void (*run)(GBytes *input); /* input ends in an uncounted zero byte */
} FuzzTarget;

/* Ends in an entry without a name. */
extern const FuzzTarget fuzz_targets[];

void fuzz_run(const FuzzTarget *target, const void *bytes, size_t length);

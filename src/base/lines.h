/* A file or a pipe as lines, with a bounded look ahead and no blocking. */
#pragma once

#include "base/diag.h"

typedef struct {
    WscPlace place; /* of the first line that has not been dropped */
    int descriptor;
    GString *buffer;
    size_t start, limit;
    size_t size, dropped; /* bytes of the whole file; size is 0 for a pipe */
    bool ended, skipping;
} WscLines;

/* Whole lines, from the first that has not been dropped. text lasts until the next read. */
typedef struct {
    const char *text;
    size_t length; /* without the last line end */
    size_t size;   /* with it */
    int count;
} WscSpan;

typedef enum { WSC_LINE, WSC_LINES_STARVED, WSC_LINES_ENDED, WSC_LINES_TOO_LONG } WscLineStatus;

/* path may be "-". No span grows past limit bytes. */
bool wsc_lines_open(WscLines *lines, const char *path, size_t limit, WscDiags *diags);
void wsc_lines_close(WscLines *lines);

/* Whether a read would return at once; with may_block it waits for that. */
bool wsc_lines_ready(const WscLines *lines, bool may_block);
/* Takes more bytes, after WSC_LINES_STARVED. */
bool wsc_lines_read(WscLines *lines, WscDiags *diags);

/* Adds one line to a span, which starts as zeros. */
WscLineStatus wsc_lines_extend(WscLines *lines, WscSpan *span);
void wsc_lines_drop(WscLines *lines, WscSpan span);
/* Drops the first line, however long it turns out to be. */
void wsc_lines_skip(WscLines *lines);

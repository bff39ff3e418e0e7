/* Whole files, in and out. */
#pragma once

#include "base/diag.h"

/* The bytes of a file, or of standard input for "-", followed by an uncounted zero byte.
 * NULL after an error, also for a file of more than limit bytes. */
GBytes *wsc_file_read(const char *path, size_t limit, WscDiags *diags);

/* Replaces a file in one step, so that a failure leaves the old one whole. */
bool wsc_file_write(const char *path, const char *bytes, size_t length, WscDiags *diags);

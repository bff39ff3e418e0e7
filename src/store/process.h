/* Tells when a process on this machine has died, so that its runs need not wait out its lease. */
#pragma once

#include <stdbool.h>

/* Names this process among all that ever ran anywhere; empty where the system cannot. The caller
 * frees it. */
char *wsc_process_identity(void);

/* Whether the process with the other identity is provably gone. */
bool wsc_process_is_gone(const char *own, const char *other);

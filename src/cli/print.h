/* What reaches the terminal. */
#pragma once

#include "base/diag.h"

#include <stdio.h>

/* Prints the diagnostics and clears them. Returns the exit status that they call for. */
int cli_print_diags(WscDiags *diags);

/* Prints one line, and ends it. Control characters in it are shown, not obeyed. */
void cli_print_line(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Writes to the file at path, or to standard output if that is NULL or "-". */
bool cli_write_output(const char *path, const GString *text, WscDiags *diags);

/* The file that --batch names, for running it or for submitting it. */
#pragma once

#include "cli/session.h"
#include "run/intake.h"

typedef struct {
    CliSession *session;
    json_object *common;
    WscIntake *intake; /* NULL after errors */
    int64_t refused;
} CliBatchFile;

CliBatchFile cli_batch_file(CliSession *session);
void cli_batch_file_clear(CliBatchFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliBatchFile, cli_batch_file_clear)

/* Prints the warnings so far. Errors stay until the end, where they set the exit status. */
void cli_batch_file_warn(CliBatchFile *file);
/* Names the first few invalid rows on standard error. */
void cli_batch_file_refuse(CliBatchFile *file, int line, const char *problem);

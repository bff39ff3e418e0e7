/* How wsc runs shows stored runs. */
#pragma once

#include "store/store.h"

typedef struct {
    bool json;
    bool calls; /* with each run's inputs and calls */
    size_t shown;
} CliRunList;

/* A WscRunVisitor for a CliRunList. It prints to standard output. */
bool cli_show_run(void *list, const WscRunRecord *run, WscDiags *diags);

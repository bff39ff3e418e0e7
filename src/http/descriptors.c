#include "http/descriptors.h"

#include <glib.h>
#include <sys/resource.h>

enum { MOST_FILES = 65536, KEPT_FOR_FILES = 32 };

int wsc_descriptor_share(void) {
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit raised = {MIN(files.rlim_max, MOST_FILES), files.rlim_max};
    if (raised.rlim_cur > files.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        files = raised;
    return MAX(((int)MIN(files.rlim_cur, MOST_FILES) - KEPT_FOR_FILES) / 4, 1);
}

/* An identity is "BOOT NAMESPACE/PID START": before the slash, where the process id has meaning. */
#include "store/process.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char state;
    unsigned long long started;
} Status;

static bool read_status(pid_t pid, Status *status) {
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return false;
    /* The program's name, in parentheses, may hold anything. */
    const char *name_end = strrchr(text, ')');
    if (!name_end)
        return false;
    enum { STATE = 1, START_TIME = 20 };
    g_auto(GStrv) fields = g_strsplit(name_end, " ", START_TIME + 2);
    if (g_strv_length(fields) <= START_TIME)
        return false;
    *status = (Status){fields[STATE][0], g_ascii_strtoull(fields[START_TIME], NULL, 10)};
    return true;
}

char *wsc_process_identity(void) {
    g_autofree char *boot = NULL;
    g_autofree char *pid_space = g_file_read_link("/proc/self/ns/pid", NULL);
    Status status;
    if (!pid_space || !read_status(getpid(), &status) ||
        !g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL))
        return g_strdup("");
    return g_strdup_printf("%s %s/%d %llu", g_strchomp(boot), pid_space, getpid(), status.started);
}

bool wsc_process_is_gone(const char *own, const char *other) {
    const char *slash = strchr(own, '/');
    if (!slash || strncmp(own, other, slash - own + 1) != 0)
        return false;
    char *rest = NULL;
    pid_t pid = (pid_t)g_ascii_strtoll(other + (slash - own) + 1, &rest, 10);
    if (kill(pid, 0) != 0 && errno == ESRCH)
        return true;
    Status status;
    return read_status(pid, &status) &&
           (status.state == 'Z' || status.started != g_ascii_strtoull(rest, NULL, 10));
}

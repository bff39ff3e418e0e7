#include "cli/outlet.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_WAITING_BYTES = 1 << 20 };

struct CliOutlet {
    CliSession *session;
    GString *text;
    struct event *writable;
    bool is_file, is_terminal;
    int error;
    void (*changed)(void *data);
    void *data;
};

/* As much as a pipe that is ready takes at once, in whole lines if they are short enough. */
static size_t next_piece(const char *text, size_t length) {
    if (length <= PIPE_BUF)
        return length;
    const char *line_end = memrchr(text, '\n', PIPE_BUF);
    return line_end ? (size_t)(line_end + 1 - text) : PIPE_BUF;
}

/* A signal ends the wait for a reader. */
static bool is_writable(const CliOutlet *outlet, bool may_block) {
    struct pollfd watched[] = {{.fd = STDOUT_FILENO, .events = POLLOUT},
                               {.fd = event_get_fd(outlet->session->signals), .events = POLLIN}};
    return outlet->is_file ||
           (poll(watched, G_N_ELEMENTS(watched), may_block ? -1 : 0) > 0 && watched[0].revents);
}

static void write_some(CliOutlet *outlet, bool may_block) {
    GString *text = outlet->text;
    if (outlet->is_terminal)
        cli_console_erase_status(&outlet->session->console);
    size_t done = 0;
    while (done < text->len && !outlet->error && is_writable(outlet, may_block)) {
        size_t left = text->len - done;
        ssize_t written = write(STDOUT_FILENO, text->str + done,
                                outlet->is_file ? left : next_piece(text->str + done, left));
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR && errno != EAGAIN)
            outlet->error = errno;
    }
    g_string_erase(text, 0, outlet->error ? -1 : (gssize)done);
}

static void on_writable(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *data) {
    CliOutlet *outlet = data;
    bool was_congested = cli_outlet_congested(outlet);
    write_some(outlet, false);
    if (outlet->text->len)
        event_add(outlet->writable, NULL);
    if (outlet->error || was_congested != cli_outlet_congested(outlet))
        outlet->changed(outlet->data);
}

CliOutlet *cli_outlet_new(CliSession *session, void (*changed)(void *data), void *data) {
    CliOutlet *outlet = g_new0(CliOutlet, 1);
    struct stat status;
    *outlet = (CliOutlet){
        .session = session,
        .text = g_string_new(NULL),
        .writable = event_new(session->loop, STDOUT_FILENO, EV_WRITE, on_writable, outlet),
        .is_file = fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode),
        .is_terminal = isatty(STDOUT_FILENO),
        .changed = changed,
        .data = data,
    };
    return outlet;
}

void cli_outlet_free(CliOutlet *outlet) {
    write_some(outlet, true);
    if (outlet->text->len)
        outlet->error = EINTR;
    if (outlet->error)
        wsc_fail(outlet->session->call->diags, "cannot write the results: %s",
                 g_strerror(outlet->error));
    event_free(outlet->writable);
    g_string_free(outlet->text, true);
    g_free(outlet);
}

GString *cli_outlet_text(CliOutlet *outlet) {
    if (!outlet->text->len)
        event_active(outlet->writable, 0, 0);
    return outlet->text;
}

void cli_outlet_line(CliOutlet *outlet, const char *line) {
    g_string_append_c(g_string_append(cli_outlet_text(outlet), line), '\n');
}

bool cli_outlet_congested(const CliOutlet *outlet) {
    return outlet->text->len > MOST_WAITING_BYTES;
}

bool cli_outlet_broken(const CliOutlet *outlet) {
    return outlet->error != 0;
}

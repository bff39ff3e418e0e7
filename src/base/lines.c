#include "base/lines.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

bool wsc_lines_open(WscLines *lines, const char *path, size_t limit, WscDiags *diags) {
    int descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                            : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return wsc_error(diags, ((WscPlace){path, 0, 0}), "cannot open the file: %s",
                         g_strerror(errno));
    struct stat status;
    bool is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    *lines = (WscLines){.place = {path, 1, 0},
                        .descriptor = descriptor,
                        .buffer = g_string_new(NULL),
                        .limit = limit,
                        .size = is_file ? status.st_size : 0};
    return true;
}

void wsc_lines_close(WscLines *lines) {
    close(lines->descriptor);
    g_string_free(lines->buffer, true);
}

/* Not O_NONBLOCK, which other readers of standard input would inherit. */
bool wsc_lines_ready(const WscLines *lines, bool may_block) {
    struct pollfd watch = {.fd = lines->descriptor, .events = POLLIN};
    return TEMP_FAILURE_RETRY(poll(&watch, 1, may_block ? -1 : 0)) != 0;
}

bool wsc_lines_read(WscLines *lines, WscDiags *diags) {
    GString *buffer = g_string_erase(lines->buffer, 0, (gssize)lines->start);
    lines->start = 0;
    size_t length = buffer->len;
    g_string_set_size(buffer, length + READ_SIZE);
    ssize_t count = TEMP_FAILURE_RETRY(read(lines->descriptor, buffer->str + length, READ_SIZE));
    g_string_set_size(buffer, length + MAX(count, 0));
    lines->ended = count == 0;
    return count >= 0 || wsc_error(diags, ((WscPlace){lines->place.file, 0, 0}),
                                   "cannot read the file: %s", g_strerror(errno));
}

static bool find_line_end(const WscLines *lines, WscSpan *span) {
    const char *text = lines->buffer->str + lines->start;
    size_t available = lines->buffer->len - lines->start;
    size_t end = span->size;
    while (end < available && text[end] != '\n' && text[end] != '\r')
        end++;
    bool complete = end < available && (text[end] == '\n' || end + 1 < available);
    if (!complete && (!lines->ended || span->size == available))
        return false;
    size_t size = end + (end < available) + (text[end] == '\r' && text[end + 1] == '\n');
    *span = (WscSpan){text, end, size, span->count + 1};
    return true;
}

WscLineStatus wsc_lines_extend(WscLines *lines, WscSpan *span) {
    WscLineStatus lack = lines->ended ? WSC_LINES_ENDED : WSC_LINES_STARVED;
    if (lines->skipping) {
        WscSpan rest = {0};
        lines->skipping = !find_line_end(lines, &rest);
        if (lines->skipping) /* The last byte stays: it may be half of a CR LF. */
            rest.size = MAX(lines->buffer->len - lines->start, 1) - 1;
        wsc_lines_drop(lines, rest);
        if (lines->skipping)
            return lack;
    }
    if (find_line_end(lines, span))
        return span->length > lines->limit ? WSC_LINES_TOO_LONG : WSC_LINE;
    return lines->buffer->len - lines->start > lines->limit + 1 ? WSC_LINES_TOO_LONG : lack;
}

void wsc_lines_drop(WscLines *lines, WscSpan span) {
    lines->start += span.size;
    lines->dropped += span.size;
    lines->place.line += span.count;
}

void wsc_lines_skip(WscLines *lines) {
    lines->skipping = true;
}

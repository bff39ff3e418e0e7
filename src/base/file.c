#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { READ_SIZE = 1 << 16 };

static GBytes *read_stream(FILE *stream, WscPlace place, size_t limit, WscDiags *diags) {
    struct stat status;
    bool too_large = fstat(fileno(stream), &status) == 0 && (size_t)status.st_size > limit;
    g_autoptr(GString) text = g_string_new(NULL);
    while (!too_large && !feof(stream)) {
        size_t length = text->len;
        g_string_set_size(text, length + READ_SIZE);
        g_string_set_size(text, length + fread(text->str + length, 1, READ_SIZE, stream));
        if (ferror(stream)) {
            wsc_error(diags, place, "cannot read the file: %s", g_strerror(errno));
            return NULL;
        }
        too_large = text->len > limit;
    }
    if (too_large) {
        g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        wsc_error(diags, place, "the file is larger than the limit of %s", size);
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&text));
}

GBytes *wsc_file_read(const char *path, size_t limit, WscDiags *diags) {
    WscPlace place = {path, 0, 0};
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, place, limit, diags);
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        wsc_error(diags, place, "cannot open the file: %s", g_strerror(errno));
        return NULL;
    }
    GBytes *bytes = read_stream(stream, place, limit, diags);
    fclose(stream);
    return bytes;
}

bool wsc_file_write(const char *path, const char *bytes, size_t length, WscDiags *diags) {
    /* A device, a pipe or a link is written through, not replaced. */
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        FILE *stream = fopen(path, "wbe");
        bool written = stream && fwrite(bytes, 1, length, stream) == length;
        written = stream && fclose(stream) == 0 && written;
        return written || wsc_fail(diags, "cannot write %s: %s", path, g_strerror(errno));
    }
    g_autoptr(GError) error = NULL;
    return g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT,
                                    0666, &error) ||
           wsc_fail(diags, "cannot write %s: %s", path, error->message);
}

/* Reading the headers of a reply. */
#include "base/clock.h"
#include "http/client.h"

#include <curl/curl.h>
#include <string.h>

char *wsc_http_reply_header(const WscHttpReply *reply, const char *name) {
    size_t length = strlen(name);
    for (const char *line = reply->headers; *line; line = strchr(line, '\n') + 1)
        if (strncmp(line, name, length) == 0 && line[length] == ':')
            return g_strndup(line + length + 1, strcspn(line + length + 1, "\n"));
    return NULL;
}

json_object *wsc_http_reply_headers(const WscHttpReply *reply) {
    json_object *headers = json_object_new_object();
    for (const char *line = reply->headers; *line; line = strchr(line, '\n') + 1) {
        const char *colon = strchr(line, ':');
        g_autofree char *name = g_strndup(line, colon - line);
        g_autofree char *value = g_utf8_make_valid(colon + 1, (gssize)strcspn(colon + 1, "\n"));
        const char *earlier = json_object_get_string(json_object_object_get(headers, name));
        g_autofree char *joined = earlier ? g_strconcat(earlier, ", ", value, NULL) : NULL;
        json_object_object_add(headers, name, json_object_new_string(joined ? joined : value));
    }
    return headers;
}

static double date_in(const char *text) {
    return text ? (double)curl_getdate(text, NULL) : -1;
}

double wsc_http_retry_after(const WscHttpReply *reply) {
    g_autofree char *text = wsc_http_reply_header(reply, "retry-after");
    if (!text)
        return 0;
    if (!text[strspn(text, "0123456789.")])
        return g_ascii_strtod(text, NULL);
    /* A date is on the server's clock, which need not agree with ours. */
    g_autofree char *sent = wsc_http_reply_header(reply, "date");
    double now = date_in(sent) > 0 ? date_in(sent) : wsc_wall_clock();
    return MAX(date_in(text) - now, 0);
}

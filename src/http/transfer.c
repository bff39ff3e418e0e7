#include "http/transfer.h"

#include "base/clock.h"
#include "config.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    MOST_HEADER_BYTES = 256 * 1024,
    KEPT_BODY_BYTES = 16 * 1024,
    /* A request that races the server's closing of an idle connection ends in doubt, so one that
     * cannot be repeated takes only a connection that has just been in use. */
    IDLE_SECONDS_UNREPEATABLE = 1,
    IDLE_SECONDS = 118,
};

static size_t refuse_reply(WscTransfer *transfer, const char *reason) {
    transfer->refusal = reason;
    transfer->refused_for_good = true;
    return 0;
}

static size_t take_body(char *bytes, size_t size G_GNUC_UNUSED, size_t length, void *data) {
    WscTransfer *transfer = data;
    if (transfer->body->len + length > WSC_MAX_REPLY_BYTES)
        return refuse_reply(transfer, "the reply is larger than the limit of 16 MiB");
    g_string_append_len(transfer->body, bytes, (gssize)length);
    return length;
}

static size_t take_header(char *line, size_t size G_GNUC_UNUSED, size_t length, void *data) {
    WscTransfer *transfer = data;
    GString *headers = transfer->headers;
    if (headers->len + length > MOST_HEADER_BYTES)
        return refuse_reply(transfer, "the reply's headers are larger than the limit of 256 KiB");
    if (length > 5 && memcmp(line, "HTTP/", 5) == 0) {
        g_string_truncate(headers, 0); /* those of an interim reply */
        return length;
    }
    const char *colon = memchr(line, ':', length);
    const char *end = line + length;
    if (!colon || memchr(line, '\0', length))
        return length;
    const char *value = colon + 1;
    while (value < end && g_ascii_isspace(*value))
        value++;
    while (end > value && g_ascii_isspace(end[-1]))
        end--;
    for (const char *at = line; at <= colon; at++)
        g_string_append_c(headers, g_ascii_tolower(*at));
    g_string_append_len(headers, value, end - value);
    g_string_append_c(headers, '\n');
    return length;
}

/* libcurl asks here before each sending, also before its own silent second one. */
static int before_sending(void *data, char *remote_address G_GNUC_UNUSED,
                          char *local_address G_GNUC_UNUSED, int remote_port G_GNUC_UNUSED,
                          int local_port G_GNUC_UNUSED) {
    WscTransfer *transfer = data;
    if (transfer->sent && !transfer->request.repeatable)
        transfer->refusal = "the server closed the connection without a reply";
    else if (transfer->hooks->may_send && !transfer->hooks->may_send(transfer->data))
        transfer->refusal = "the request was withheld";
    else
        transfer->sent = true;
    return transfer->refusal ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

WscTransfer *wsc_transfer_new(void) {
    WscTransfer *transfer = g_new0(WscTransfer, 1);
    transfer->link.data = transfer;
    transfer->headers = g_string_new(NULL);
    transfer->body = g_string_new(NULL);
    CURL *easy = transfer->easy = curl_easy_init();
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, before_sending);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->error);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    /* One request at a time on a connection, so that a fault leaves only that one in doubt. */
    curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, PACKAGE_NAME "/" PACKAGE_VERSION);
    curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    /* Without this, a time-out blocks the loop until a slow name look-up has ended. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);

    transfer->system_ca = g_getenv("SSL_CERT_FILE");
    if (!transfer->system_ca)
        curl_easy_getinfo(easy, CURLINFO_CAINFO, &transfer->system_ca);
    /* With a folder of authorities beside the file, the file is parsed for each connection. */
    if (transfer->system_ca)
        curl_easy_setopt(easy, CURLOPT_CAPATH, NULL);
    return transfer;
}

void wsc_transfer_free(WscTransfer *transfer) {
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->header_list);
    g_string_free(transfer->headers, true);
    g_string_free(transfer->body, true);
    g_free(transfer);
}

/* To libcurl, "Name:" leaves out a header of its own, and "Name;" sends an empty one. */
static struct curl_slist *header_list(const char *headers) {
    struct curl_slist *list = curl_slist_append(NULL, "Expect:");
    bool typed = false;
    g_autofree char *lines = g_strdup(headers);
    for (char *line = lines, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        char *colon = strchr(line, ':');
        typed = typed || g_ascii_strncasecmp(line, "content-type:", colon - line + 1) == 0;
        if (!colon[1 + strspn(colon + 1, " \t")])
            memcpy(colon, ";", 2);
        list = curl_slist_append(list, line);
    }
    return typed ? list : curl_slist_append(list, "Content-Type:");
}

static void set_method(CURL *easy, const WscHttpRequest *request) {
    static const char *const with_length[] = {"POST", "PUT", "PATCH", NULL};
    curl_easy_setopt(easy, CURLOPT_HTTPGET, 1L);
    if (strcmp(request->method, "HEAD") == 0) {
        curl_easy_setopt(easy, CURLOPT_NOBODY, 1L);
    } else if (request->body || g_strv_contains(with_length, request->method)) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->length);
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, request->body ? request->body : "");
    }
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
}

void wsc_transfer_prepare(WscTransfer *transfer) {
    const WscHttpRequest *request = &transfer->request;
    CURL *easy = transfer->easy;
    transfer->started = wsc_clock();
    transfer->header_list = header_list(request->headers);
    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->header_list);
    set_method(easy, request);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)CLAMP(ceil(request->timeout * 1e3), 1, 2e9));
    curl_easy_setopt(easy, CURLOPT_MAXAGE_CONN,
                     (long)(request->repeatable ? IDLE_SECONDS : IDLE_SECONDS_UNREPEATABLE));
    curl_easy_setopt(easy, CURLOPT_PROXY, request->direct ? "" : NULL);
    curl_easy_setopt(easy, CURLOPT_CAINFO, request->tls.ca ? request->tls.ca : transfer->system_ca);
    curl_easy_setopt(easy, CURLOPT_SSLCERT, request->tls.cert);
    curl_easy_setopt(easy, CURLOPT_SSLKEY, request->tls.key);
    /* Without a password, OpenSSL would ask for one on the terminal. */
    const char *password = request->tls.key_password ? request->tls.key_password : "";
    curl_easy_setopt(easy, CURLOPT_KEYPASSWD, request->tls.cert ? password : NULL);
}

static bool is_lasting(CURLcode code) {
    return code == CURLE_URL_MALFORMAT || code == CURLE_UNSUPPORTED_PROTOCOL ||
           code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE ||
           code == CURLE_SSL_CERTPROBLEM;
}

/* libcurl's own words for the common faults name the host, which may be a secret. */
static const char *describe_fault(WscTransfer *transfer, CURLcode code) {
    long number = 0;
    switch (code) {
    case CURLE_OPERATION_TIMEDOUT:
        return transfer->sent ? "timed out waiting for the reply" : "timed out connecting";
    case CURLE_COULDNT_RESOLVE_HOST:
        return "cannot resolve the host's name";
    case CURLE_COULDNT_CONNECT:
        curl_easy_getinfo(transfer->easy, CURLINFO_OS_ERRNO, &number);
        return number == ECONNREFUSED ? "connection refused" : "cannot connect";
    case CURLE_GOT_NOTHING:
        return "the server closed the connection without a reply";
    case CURLE_PARTIAL_FILE:
        return "the server closed the connection in the middle of its reply";
    default:
        return *transfer->error ? transfer->error : curl_easy_strerror(code);
    }
}

WscHttpReply wsc_transfer_reply(WscTransfer *transfer, CURLcode code) {
    WscHttpReply reply = {.sent = transfer->sent,
                          .headers = "",
                          .body = "",
                          .seconds = wsc_seconds_since(transfer->started)};
    if (code != CURLE_OK) {
        reply.fault = transfer->refusal ? transfer->refusal : describe_fault(transfer, code);
        reply.lasting = transfer->refused_for_good || is_lasting(code);
        return reply;
    }
    long status = 0;
    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &status);
    reply.status = (int)status;
    reply.headers = transfer->headers->str;
    reply.body = transfer->body->str;
    reply.length = transfer->body->len;
    return reply;
}

void wsc_transfer_clear(WscTransfer *transfer) {
    g_clear_pointer(&transfer->header_list, curl_slist_free_all);
    if (transfer->body->allocated_len > KEPT_BODY_BYTES) {
        g_string_free(transfer->body, true);
        transfer->body = g_string_new(NULL);
    }
    g_string_truncate(transfer->body, 0);
    g_string_truncate(transfer->headers, 0);
    transfer->sent = transfer->refused_for_good = false;
    transfer->refusal = NULL;
}

/* Finds secrets in text, in whatever encoding a service echoes them, and puts their names there. */
#pragma once

#include "base/json.h"

typedef struct WscRedactor WscRedactor;

/* It also finds what outer does, which may be NULL and must outlive it. A value of under
 * `shortest` bytes cannot be told from other text, and is left alone. */
WscRedactor *wsc_redactor_new(const WscRedactor *outer, size_t shortest);
void wsc_redactor_free(WscRedactor *redactor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscRedactor, wsc_redactor_free)

/* name is like env.KEY, and may be given several values. One of under 8 bytes is found only as a
 * whole word. */
void wsc_redactor_add(WscRedactor *redactor, const char *name, const char *value);
/* Forgets all but the latest few values of a name. */
void wsc_redactor_trim(WscRedactor *redactor, const char *name);

typedef enum {
    WSC_HIDE,   /* a secret becomes ${env.KEY} */
    WSC_SEAL,   /* the same, with a note of its encoding; text that looks like that is marked too */
    WSC_UNSEAL, /* the reverse */
} WscRedaction;

/* NULL if nothing changes. The caller frees it. */
char *wsc_redact_text(const WscRedactor *redactor, WscRedaction redaction, const char *text,
                      size_t *length);
/* A new reference, to the value itself if nothing changes. */
json_object *wsc_redact_json(const WscRedactor *redactor, WscRedaction redaction,
                             json_object *value);

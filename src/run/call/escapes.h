/* The ways in which text is escaped for a URL, JSON or XML. */
#pragma once

#include <glib.h>

typedef enum {
    WSC_AS_IS,
    WSC_FOR_URL,
    WSC_FOR_JSON,
    WSC_FOR_XML,
    WSC_ESCAPE_STYLES
} WscEscapeStyle;

void wsc_append_escaped(GString *out, const char *text, size_t length, WscEscapeStyle style);

/* The characters, besides the plain text's first, that an escaped text may start with. */
#define WSC_ESCAPE_STARTS "%\\&+ "

/* The length of the start of text that spells plain, each character escaped in any way or not at
 * all; 0 if it spells something else. */
size_t wsc_spelling_length(const char *text, const char *plain);

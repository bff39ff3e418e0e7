/* Writing XML with libxml2. Names are written as given, prefixes and xmlns attributes included.
 * Any text is safe anywhere: a character that XML cannot hold becomes U+FFFD. */
#pragma once

#include "base/xml.h"

/* Attributes follow as pairs of name and value, up to a NULL name. A NULL value is left out. */
xmlNode *wsc_markup_root(const char *name, ...) G_GNUC_NULL_TERMINATED;
xmlNode *wsc_markup_add(xmlNode *parent, const char *name, ...) G_GNUC_NULL_TERMINATED;

/* Each returns the element that it was given. */
xmlNode *wsc_markup_set(xmlNode *element, const char *attribute, const char *value);
xmlNode *wsc_markup_text(xmlNode *element, const char *text);
xmlNode *wsc_markup_comment(xmlNode *element, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends the root's document, indented and in UTF-8, and frees it. */
void wsc_markup_finish(xmlNode *root, GString *out);
/* The same as an HTML page. */
void wsc_markup_finish_html(xmlNode *root, GString *out);

/* The same straight to text, for documents too large to hold as a tree. */
typedef struct {
    GString *out;
    int depth;
} WscTags;

void wsc_tags_open(WscTags *tags, const char *name, ...) G_GNUC_NULL_TERMINATED;
void wsc_tags_close(WscTags *tags, const char *name);
/* A whole element, which is empty if text is NULL. */
void wsc_tags_leaf(WscTags *tags, const char *name, const char *text, ...) G_GNUC_NULL_TERMINATED;

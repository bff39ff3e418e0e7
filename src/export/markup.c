#include "export/markup.h"

#include <libxml/chvalid.h>
#include <libxml/xmlsave.h>

static char *holdable(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(out, xmlIsCharQ(c) ? c : 0xFFFD);
    }
    return g_string_free(out, FALSE);
}

static void set_all(xmlNode *element, va_list pairs) {
    for (const char *name = NULL; (name = va_arg(pairs, const char *));)
        wsc_markup_set(element, name, va_arg(pairs, const char *));
}

xmlNode *wsc_markup_root(const char *name, ...) {
    xmlDoc *document = xmlNewDoc(BAD_CAST "1.0");
    xmlNode *root = xmlNewDocNode(document, NULL, BAD_CAST name, NULL);
    xmlDocSetRootElement(document, root);
    va_list pairs;
    va_start(pairs, name);
    set_all(root, pairs);
    va_end(pairs);
    return root;
}

xmlNode *wsc_markup_add(xmlNode *parent, const char *name, ...) {
    xmlNode *element = xmlAddChild(parent, xmlNewDocNode(parent->doc, NULL, BAD_CAST name, NULL));
    va_list pairs;
    va_start(pairs, name);
    set_all(element, pairs);
    va_end(pairs);
    return element;
}

xmlNode *wsc_markup_set(xmlNode *element, const char *attribute, const char *value) {
    if (value) {
        g_autofree char *text = holdable(value);
        xmlSetNsProp(element, NULL, BAD_CAST attribute, BAD_CAST text);
    }
    return element;
}

xmlNode *wsc_markup_text(xmlNode *element, const char *text) {
    g_autofree char *content = holdable(text);
    xmlAddChild(element, xmlNewDocText(element->doc, BAD_CAST content));
    return element;
}

xmlNode *wsc_markup_comment(xmlNode *element, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* Two hyphens in a row would end the comment. */
    g_autofree char *content = holdable(text);
    g_autoptr(GString) comment = g_string_new(" ");
    for (const char *at = content; *at; at++) {
        g_string_append_c(comment, *at);
        if (at[0] == '-' && at[1] == '-')
            g_string_append_c(comment, ' ');
    }
    g_string_append_c(comment, ' ');
    xmlAddChild(element, xmlNewDocComment(element->doc, BAD_CAST comment->str));
    return element;
}

static int append(void *out, const char *bytes, int length) {
    g_string_append_len(out, bytes, length);
    return length;
}

static void save(xmlNode *root, int options, GString *out) {
    xmlSaveCtxt *saver = xmlSaveToIO(append, NULL, out, "UTF-8", options);
    xmlSaveDoc(saver, root->doc);
    xmlSaveClose(saver);
    xmlFreeDoc(root->doc);
}

void wsc_markup_finish(xmlNode *root, GString *out) {
    save(root, XML_SAVE_FORMAT, out);
}

void wsc_markup_finish_html(xmlNode *root, GString *out) {
    xmlCreateIntSubset(root->doc, BAD_CAST "html", NULL, NULL);
    save(root, XML_SAVE_AS_HTML, out);
}

static void append_escaped(GString *out, const char *text) {
    const char *at = text;
    while (g_ascii_isprint(*at) && *at != '&' && *at != '<' && *at != '>' && *at != '"')
        at++;
    g_string_append_len(out, text, at - text);
    g_autofree char *rest = *at ? holdable(at) : NULL;
    g_autofree char *escaped = rest ? g_markup_escape_text(rest, -1) : NULL;
    if (escaped)
        g_string_append(out, escaped);
}

static void begin_tag(const WscTags *tags, const char *opening, const char *name) {
    for (int i = 0; i < 2 * tags->depth; i++)
        g_string_append_c(tags->out, ' ');
    g_string_append(g_string_append(tags->out, opening), name);
}

static void append_attributes(GString *out, va_list pairs) {
    for (const char *name = NULL; (name = va_arg(pairs, const char *));) {
        const char *value = va_arg(pairs, const char *);
        if (!value)
            continue;
        g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
        append_escaped(out, value);
        g_string_append_c(out, '"');
    }
}

void wsc_tags_open(WscTags *tags, const char *name, ...) {
    begin_tag(tags, "<", name);
    va_list pairs;
    va_start(pairs, name);
    append_attributes(tags->out, pairs);
    va_end(pairs);
    g_string_append(tags->out, ">\n");
    tags->depth++;
}

void wsc_tags_close(WscTags *tags, const char *name) {
    tags->depth--;
    begin_tag(tags, "</", name);
    g_string_append(tags->out, ">\n");
}

void wsc_tags_leaf(WscTags *tags, const char *name, const char *text, ...) {
    begin_tag(tags, "<", name);
    va_list pairs;
    va_start(pairs, text);
    append_attributes(tags->out, pairs);
    va_end(pairs);
    if (text) {
        append_escaped(g_string_append_c(tags->out, '>'), text);
        g_string_append(g_string_append(tags->out, "</"), name);
    }
    g_string_append(tags->out, text ? ">\n" : "/>\n");
}

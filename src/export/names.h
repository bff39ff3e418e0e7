/* Users' names as XML names: ASCII letters, digits and underscores, starting with a letter. They
 * are legal as element names, ids, BPEL variables and JavaScript identifiers. */
#pragma once

#include <glib.h>

/* A set of names, all distinct even where case is ignored. */
typedef struct WscNames WscNames;

WscNames *wsc_names_new(void);
void wsc_names_free(WscNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscNames, wsc_names_free)

/* A new name that looks like the text: "Pay & go" gives Pay_go, then Pay_go_2. The set owns it. */
const char *wsc_names_add(WscNames *names, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A request's URL from its template. Each value is escaped for the part that it stands in, so the
 * data of a run reach the host's name only where the author has put them, and never lead up the
 * path. */
#pragma once

#include "expr/template.h"

/* Beside a saved value that opens a URL, the name with this before it holds where it came from. */
#define WSC_SOURCE_MARK "@"

typedef struct {
    const WscScope *scope;
    bool masked;        /* values like ${env.KEY} stand for secrets, and go in as they are */
    const char *origin; /* replaces the URL's own, or NULL */
} WscFilling;

/* url must be empty. */
bool wsc_url_fill(const WscTemplate *template, const WscFilling *filling, GString *url,
                  WscDiags *diags);

/* The name of the saved value that opens the URL, or NULL. template may be NULL. */
const char *wsc_url_opener(const WscTemplate *template);
/* Checks how the URL opens, where that does not depend on a run. template may be NULL. */
bool wsc_url_check(const WscTemplate *template, const WscScope *scope, WscDiags *diags);

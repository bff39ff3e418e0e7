/* Texts made to order: one that a pattern matches, and XML in which paths find given values. Both
 * cover what people usually write, and are checked by those who ask for them. */
#pragma once

#include "base/json.h"
#include "base/random.h"

/* random picks among alternatives; without it, the first is taken. The caller frees the text. */
char *wsc_sample_text(const char *pattern, WscRandom *random);

/* wishes maps XPath to the value that it is to give. With in_envelope, the document is a SOAP one,
 * and *is_fault tells whether it holds a fault. note goes in as text; it may be NULL. The caller
 * frees the result. */
char *wsc_sample_xml(json_object *wishes, const char *note, bool in_envelope, bool *is_fault);

/* xpath("..."): XPath 1.0 in which a name fits any namespace. A scenario has nowhere to declare
 * prefixes, and a server is free to change its own. */
#pragma once

#include "expr/value.h"

/* Fills in the call's text and compiled form from its operand. */
bool wsc_xpath_compile(WscExpr *call, WscArena *arena, WscDiags *diags);

/* A set of nodes gives the text of its first, or is absent if it is empty. */
WscValue wsc_xpath_eval(const WscExpr *call, void *document);

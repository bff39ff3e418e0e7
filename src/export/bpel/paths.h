/* A scenario's xpath("...") starts at the SOAP envelope, but a process has only the element in the
 * envelope's body. */
#pragma once

#include "export/bpel/draft.h"
#include "scenario/wsdl.h"

#include <libxml/xpath.h>

/* The call's path, starting from the expression reply, whose element has that shape. A path that
 * may lead outside the element becomes the draft's obstacle. */
const char *wsc_path_in_reply(WscDraft *draft, const WscExpr *call, const char *reply,
                              const WscWsdlElement *shape);

xmlXPathObjectType wsc_path_type(const WscExpr *call);

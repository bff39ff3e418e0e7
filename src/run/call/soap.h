/* SOAP envelopes, of version 1.1 or 1.2. */
#pragma once

#include "expr/eval.h"
#include "scenario/wsdl.h"

/* xml is as for wsc_wsdl_body. A whole envelope, which is how to send SOAP headers, is kept. */
void wsc_soap_append_envelope(GString *out, const WscWsdlOperation *operation, const char *xml);
/* The caller frees it. */
char *wsc_soap_content_type(const WscWsdlOperation *operation);

/* The element in the body of the reply's envelope, if it is a Fault; else NULL. */
xmlNode *wsc_soap_fault(WscReplyView *reply);
/* Its code and reason on one line. The caller frees it. */
char *wsc_soap_fault_text(xmlNode *fault);

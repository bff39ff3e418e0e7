/* Within the BPMN export: the Node.js module that does the service tasks, for npm's bpmn-engine. */
#pragma once

#include <glib.h>

/* call_limit may be WSC_UNLIMITED. */
void wsc_bpmn_write_worker(GString *out, const char *gateway, int call_limit);

/* Where a process keeps what it knows. */
#pragma once

#include "export/bpel/draft.h"

/* The step to take next: begin, a call, an ending, or done. */
#define WSC_STEP WSC_TEXT_SLOT("step")
/* Words of the form service:outcome. */
#define WSC_STEPS WSC_TEXT_SLOT("steps")
/* The status that stands if the run stops here. */
#define WSC_STATUS WSC_TEXT_SLOT("status")

/* Messages, and the element at a path in each, or the whole for NULL. */
static inline WscSlot wsc_slot_in(const char *variable, const char *root, const char *path) {
    return (WscSlot){variable, "payload", path ? root : NULL, path};
}

#define WSC_RUN(path) wsc_slot_in("run", "tns:run", path)
#define WSC_RESULT(path) wsc_slot_in("result", "tns:runResponse", path)
#define WSC_CALL(path) wsc_slot_in("call", "gw:call", path)
#define WSC_REPLY(path) wsc_slot_in("reply", "gw:reply", path)

static inline WscSlot wsc_outcome_slot(WscDraft *draft) {
    return wsc_draft_variable(draft, "outcome", "''");
}

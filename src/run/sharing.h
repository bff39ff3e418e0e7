/* Splits each service's rate and concurrency among the processes that drive one scenario, and
 * passes a 429's pause on to all of them. They talk through the notes of their journals. */
#pragma once

#include "run/call.h"
#include "store/journal.h"

typedef struct WscSharing WscSharing;

/* Until it hears of peers, the caller keeps the whole of each cap. */
WscSharing *wsc_sharing_new(WscCaller *caller, WscJournal *journal);
void wsc_sharing_free(WscSharing *sharing);

void wsc_sharing_hear(WscSharing *sharing, const WscPeers *peers);

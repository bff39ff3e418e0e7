/* Standard output on the event loop. A reader that falls behind, such as a pager, must not hold up
 * the loop: requests in flight would time out, and payments among them end in doubt. */
#pragma once

#include "cli/session.h"

typedef struct CliOutlet CliOutlet;

/* changed is called when the outlet has caught up, or has broken. */
CliOutlet *cli_outlet_new(CliSession *session, void (*changed)(void *data), void *data);
/* Waits until all is written, and reports it if that fails. */
void cli_outlet_free(CliOutlet *outlet);

/* Append whole lines to this, and they are written soon. */
GString *cli_outlet_text(CliOutlet *outlet);
void cli_outlet_line(CliOutlet *outlet, const char *line);

bool cli_outlet_congested(const CliOutlet *outlet);
bool cli_outlet_broken(const CliOutlet *outlet);

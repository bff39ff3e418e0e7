/* How the process's open files are shared out. */
#pragma once

/* Raises the limit on open files as far as it goes, and returns a quarter of it: a server takes one
 * such share, and a client two, of which one is for connections that it keeps for later. */
int wsc_descriptor_share(void);

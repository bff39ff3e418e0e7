/* The crude bounds on a .pomdp file's costs from which the solver starts. */
#pragma once

#include "model/pomdp_file.h"

/* For each state, whether every action stays in it for free. The caller frees it. */
bool *wsc_pomdp_file_finished(const WscPomdpFile *file);

/* Both look only at the states of which live holds. The others cost nothing. */

/* No run costs less. -INFINITY if a gain can be had for ever. */
double wsc_pomdp_file_least(const WscPomdpFile *file, const bool *live);
/* Policies that ignore what they see and are sure to end; there may be none. For each, no less than
 * its cost in each state. */
GPtrArray *wsc_pomdp_file_fallbacks(const WscPomdpFile *file, const bool *live);

/* Says what a YAML syntax error means, and what to type instead. */
#pragma once

#include "base/diag.h"

#include <yaml.h>

/* Returns false. */
bool wsc_report_yaml_error(const yaml_parser_t *parser, GBytes *text, const char *path,
                           WscDiags *diags);

static inline WscPlace wsc_yaml_place(const char *path, yaml_mark_t mark) {
    return (WscPlace){path, (int)mark.line + 1, (int)mark.column + 1};
}

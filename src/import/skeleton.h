/* Private to src/import: the scenario being written. Text from the source document reaches it
 * only as a remark, a quoted scalar or a made-up name, so it can never become a key or a hole. */
#pragma once

#include "import/import.h"
#include "scenario/scenario.h"

typedef struct WscSkeleton WscSkeleton;

typedef struct {
    const char *id;      /* as the document spells it */
    const char *summary; /* or NULL */
    bool is_harmless;
    const void *data;
} WscOperation;

/* Writes the request and the outcomes of one service. */
typedef void WscOperationWriter(WscSkeleton *skeleton, const WscOperation *operation,
                                const void *source);

typedef struct {
    const char *title; /* or NULL */
    const GArray *operations;
    WscOperationWriter *write;
    const void *source;
} WscApi;

bool wsc_skeleton_scenario(const WscApi *api, const WscImport *import, GString *out,
                           WscDiags *diags);

/* depth counts levels of indentation within the service. */
void wsc_skeleton_line(WscSkeleton *skeleton, int depth, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void wsc_skeleton_remark(WscSkeleton *skeleton, int depth, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* The `set` of an outcome that means success, if the goal needs this service. */
void wsc_skeleton_success(WscSkeleton *skeleton, int depth);

/* The texts that these return last as long as the skeleton. */

const char *wsc_skeleton_format(WscSkeleton *skeleton, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* As a YAML scalar that stays text. */
const char *wsc_skeleton_quote(WscSkeleton *skeleton, const char *text);
/* As the plain part of a template. */
const char *wsc_skeleton_literal(WscSkeleton *skeleton, const char *text);
/* petId and pet-id give pet_id. */
const char *wsc_skeleton_identifier(WscSkeleton *skeleton, const char *text);
/* Declares an input, unless it is there with that type, and returns the hole that reads it.
 * default_value and description may be NULL. */
const char *wsc_skeleton_input(WscSkeleton *skeleton, const char *name, WscInputType type,
                               json_object *default_value, const char *description);
/* The hole that reads a variable of the environment named after this. */
const char *wsc_skeleton_env(WscSkeleton *skeleton, const char *name, const char *suffix);

/* openapi.c and wsdl.c */
bool wsc_import_openapi(const WscImport *import, GBytes *text, GString *out, WscDiags *diags);
bool wsc_import_wsdl(const WscImport *import, GString *out, WscDiags *diags);

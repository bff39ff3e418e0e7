/* Private to src/import: one operation of an OpenAPI document. */
#pragma once

#include "import/skeleton.h"
#include "import/spec.h"

typedef struct {
    json_object *document, *path_item, *operation;
    const char *path, *method;
} WscEndpoint;

/* All that stands under a service's `request`. */
void wsc_write_openapi_request(WscSkeleton *skeleton, const WscEndpoint *endpoint);

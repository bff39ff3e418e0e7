/* What exported processes and the gateway say to each other, as SOAP or as JSON. The fields are
 * those of schemas/gateway.xsd. */
#pragma once

#include "export/wire.h"

typedef enum { WSC_GATEWAY_BEGIN, WSC_GATEWAY_CALL, WSC_GATEWAY_END } WscGatewayAction;

typedef struct {
    bool is_json;
    WscGatewayAction action;
    const char *fit, *run, *steps, *service; /* "" if it has none */
    json_object *inputs, *saved;             /* objects; in SOAP, of texts */
    json_object *source;
} WscGatewayRequest;

/* NULL after errors. */
WscGatewayRequest *wsc_gateway_request_parse(const char *body, size_t length, bool is_json,
                                             WscDiags *diags);
void wsc_gateway_request_free(WscGatewayRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscGatewayRequest, wsc_gateway_request_free)

/* A text may be NULL. */
typedef struct {
    const char *run, *outcome, *steps, *status, *problem;
} WscGatewayReply;

/* Each appends a whole body. */
void wsc_gateway_write_reply(GString *out, bool is_json, const WscGatewayReply *reply);
void wsc_gateway_write_output(GString *out, bool is_json, const WscScenario *scenario,
                              json_object *output);
void wsc_gateway_write_fault(GString *out, bool is_json, bool is_clients, const char *reason);

/* What one try comes to: an answer, doubt, or a reason to try again. */
#pragma once

#include "http/client.h"
#include "run/classify.h"

typedef struct {
    WscVerdict verdict;
    bool doubt; /* there is no answer, and this try or an earlier one may have had its effects */
    bool may_repeat;  /* another try is safe and may end better */
    bool input_fault; /* the service finds the request itself wrong */
    char *problem; /* why there is no answer, or NULL; it may hold secrets; the caller frees it */
} WscJudgement;

/* scope->reply views the reply. doubt is that of the tries before. */
WscJudgement wsc_judge(const WscService *service, const WscHttpReply *reply, const WscScope *scope,
                       bool doubt);

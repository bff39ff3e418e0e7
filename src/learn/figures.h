/* Each learned figure, with its uncertainty and what the scenario states. */
#pragma once

#include "base/text.h"
#include "learn/experience.h"
#include "learn/settings.h"

typedef enum {
    WSC_FIGURE_CHANCE, /* of an answer, given that there is one */
    WSC_FIGURE_AVAILABILITY,
    WSC_FIGURE_LATENCY,
    WSC_FIGURE_BILLED,
} WscFigureKind;

/* Texts belong to the model and to the experience. */
typedef struct {
    WscFigureKind kind;
    int service;
    int situation;         /* the first that has this figure */
    const char *name;      /* of the answer or of the billed outcome; else NULL */
    const char *condition; /* the cases under which it holds, or "" */
    const char *context;   /* values of learn_by, or "" for all of them together */
    double stated, value;
    double low, high;  /* a 95% interval */
    double experience; /* how many calls it is worth, with those that the stated figure is worth */
} WscFigure;

/* An array of WscFigure, service by service, for all contexts together. Its length and order
 * depend on the model alone. */
GArray *wsc_figures(const WscExperience *experience, WscLearner learner, const WscModel *model);

/* The same for one service in one context, or in "". */
GArray *wsc_service_figures(const WscExperience *experience, WscLearner learner,
                            const WscModel *model, int service, const char *context);

/* The contexts in which a service has been called, sorted. */
GPtrArray *wsc_service_contexts(const WscExperience *experience, const char *service);
double wsc_service_calls(const WscExperience *experience, const char *service);
/* Whether its latest calls show an outage. */
bool wsc_service_is_down(const WscExperience *experience, const char *service);

const char *wsc_figure_kind_name(WscFigureKind kind);
/* For people: 30%, 0.25s. */
WscNumberText wsc_figure_text(WscFigureKind kind, double value);
/* Its name within its service. The caller frees it. */
char *wsc_figure_label(const WscFigure *figure);
/* What is certain and as stated, or unstated and unmeasured, says nothing. */
bool wsc_figure_is_telling(const WscFigure *figure);
/* Whether the stated value lies outside its interval. */
bool wsc_figure_is_surprising(const WscFigure *figure);

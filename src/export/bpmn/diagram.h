/* Within the BPMN export: shapes and flows, laid out from left to right. A station is a straight
 * run of shapes, such as a join, a task and the gateway after it; it is placed as one box. */
#pragma once

#include "base/arena.h"
#include "export/markup.h"

typedef enum {
    WSC_START_EVENT,
    WSC_TIMER_EVENT,
    WSC_END_EVENT,
    WSC_SERVICE_TASK,
    WSC_GATEWAY
} WscShapeKind;

/* Texts are borrowed, and all but id may be NULL. */
typedef struct {
    WscShapeKind kind;
    const char *id, *name, *documentation;
    const char *detail; /* a task's implementation, or a timer's duration */
} WscShape;

/* From the last shape of a station to the first of another. The one without a condition among
 * several is the default. */
typedef struct {
    int from, to;
    const char *name, *condition;
} WscRoute;

typedef struct WscDiagram WscDiagram;

WscDiagram *wsc_diagram_new(WscArena *arena);

/* Shapes and routes go to the station that was begun last. Stations count from 0. */
void wsc_diagram_begin_station(WscDiagram *diagram);
void wsc_diagram_add_shape(WscDiagram *diagram, WscShape shape);
void wsc_diagram_add_route(WscDiagram *diagram, int to, const char *name, const char *condition);

/* After the last station: joins the routes that meet, and lays all out. */
void wsc_diagram_finish(WscDiagram *diagram);
/* What goes in the process, and what goes in its BPMNPlane. */
void wsc_diagram_write_elements(const WscDiagram *diagram, WscTags *tags);
void wsc_diagram_write_places(const WscDiagram *diagram, WscTags *tags);

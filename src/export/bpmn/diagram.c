#include "export/bpmn/diagram.h"

#include "export/layout.h"
#include "export/markup.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SHAPE_GAP = 40,
    STATION_HEIGHT = 80,
    ROUTE_GAP = 190,
    LANE_GAP = 50,
    LABEL_WIDTH = 90,
    LINE_HEIGHT = 14
};

static const struct {
    const char *element;
    int width, height;
} KINDS[] = {
    [WSC_START_EVENT] = {"startEvent", 36, 36},
    [WSC_TIMER_EVENT] = {"intermediateCatchEvent", 36, 36},
    [WSC_END_EVENT] = {"endEvent", 36, 36},
    [WSC_SERVICE_TASK] = {"serviceTask", 120, STATION_HEIGHT},
    [WSC_GATEWAY] = {"exclusiveGateway", 50, 50},
};

typedef struct {
    int first_shape, shape_count, first_route, route_count;
    GSList *arrivals; /* the ids of the routes to it */
    WscShape join;    /* before its shapes, where several arrive */
} Station;

struct WscDiagram {
    WscArena *arena;
    GArray *stations, *shapes, *routes;
    const char **route_ids;
    xmlNode *process, *plane;
};

static GArray *array_in(WscArena *arena, size_t size) {
    return wsc_arena_adopt(arena, g_array_new(false, false, size), (GDestroyNotify)g_array_unref);
}

WscDiagram *wsc_diagram_new(WscArena *arena) {
    WscDiagram *diagram = wsc_arena_new0(arena, WscDiagram, 1);
    diagram->arena = arena;
    diagram->stations = array_in(arena, sizeof(Station));
    diagram->shapes = array_in(arena, sizeof(WscShape));
    diagram->routes = array_in(arena, sizeof(WscRoute));
    return diagram;
}

static Station *station_at(const WscDiagram *diagram, guint number) {
    return &g_array_index(diagram->stations, Station, number);
}

static const WscRoute *route_at(const WscDiagram *diagram, int number) {
    return &g_array_index(diagram->routes, WscRoute, number);
}

void wsc_diagram_begin_station(WscDiagram *diagram) {
    Station station = {.first_shape = (int)diagram->shapes->len,
                       .first_route = (int)diagram->routes->len};
    g_array_append_val(diagram->stations, station);
}

void wsc_diagram_add_shape(WscDiagram *diagram, WscShape shape) {
    g_array_append_val(diagram->shapes, shape);
    station_at(diagram, diagram->stations->len - 1)->shape_count++;
}

void wsc_diagram_add_route(WscDiagram *diagram, int to, const char *name, const char *condition) {
    WscRoute route = {(int)diagram->stations->len - 1, to, name, condition};
    g_array_append_val(diagram->routes, route);
    station_at(diagram, route.from)->route_count++;
}

/* The join, where there is one, has the index -1. */
static int first_index(const Station *station) {
    return station->join.id ? -1 : 0;
}

static const WscShape *shape_at(const WscDiagram *diagram, const Station *station, int index) {
    return index < 0 ? &station->join
                     : &g_array_index(diagram->shapes, WscShape, station->first_shape + index);
}

static void join_routes(WscDiagram *diagram) {
    diagram->route_ids = wsc_arena_new0(diagram->arena, const char *, diagram->routes->len);
    for (int i = (int)diagram->routes->len; i-- > 0;) {
        const WscRoute *route = route_at(diagram, i);
        Station *station = station_at(diagram, route->to);
        diagram->route_ids[i] =
            wsc_arena_printf(diagram->arena, "flow_%d_%d", route->from, route->to);
        if (station->arrivals && !station->join.id)
            station->join = (WscShape){
                .kind = WSC_GATEWAY, .id = wsc_arena_printf(diagram->arena, "join_%d", route->to)};
        GSList *arrival = wsc_arena_new0(diagram->arena, GSList, 1);
        *arrival = (GSList){(char *)diagram->route_ids[i], station->arrivals};
        station->arrivals = arrival;
    }
}

/* The layout runs from the top down, so its x is our y. */
static WscLayout lay_out(const WscDiagram *diagram) {
    WscLayout layout = {.box_count = (int)diagram->stations->len,
                        .link_count = (int)diagram->routes->len,
                        .boxes = wsc_arena_new0(diagram->arena, WscBox, diagram->stations->len),
                        .links = wsc_arena_new0(diagram->arena, WscLink, diagram->routes->len),
                        .row_gap = ROUTE_GAP,
                        .box_gap = LANE_GAP};
    for (int i = 0; i < layout.box_count; i++) {
        const Station *station = station_at(diagram, i);
        layout.boxes[i] = (WscBox){.width = STATION_HEIGHT, .height = -SHAPE_GAP};
        for (int index = first_index(station); index < station->shape_count; index++)
            layout.boxes[i].height +=
                KINDS[shape_at(diagram, station, index)->kind].width + SHAPE_GAP;
    }
    for (int i = 0; i < layout.link_count; i++)
        layout.links[i] = (WscLink){.from = route_at(diagram, i)->from,
                                    .to = route_at(diagram, i)->to,
                                    .port = STATION_HEIGHT / 2.0};
    wsc_lay_out(&layout);
    return layout;
}

typedef struct {
    char text[16];
} Pixels;

static Pixels pixels(double position) {
    Pixels number;
    snprintf(number.text, sizeof number.text, "%d", (int)lround(position));
    return number;
}

static void add_bounds(xmlNode *parent, double x, double y, double width, double height) {
    wsc_markup_add(parent, "dc:Bounds", "x", pixels(x).text, "y", pixels(y).text, "width",
                   pixels(width).text, "height", pixels(height).text, NULL);
}

static void add_waypoint(xmlNode *edge, double x, double y) {
    wsc_markup_add(edge, "di:waypoint", "x", pixels(x).text, "y", pixels(y).text, NULL);
}

static xmlNode *draw(const WscDiagram *diagram, const char *element, const char *id) {
    return wsc_markup_add(diagram->plane, element, "bpmnElement", id, NULL);
}

static void add_text(xmlNode *parent, const char *element, const char *text) {
    if (text)
        wsc_markup_text(wsc_markup_add(parent, element, NULL), text);
}

static const char *flow_to(const WscDiagram *diagram, const WscShape *shape) {
    return wsc_arena_printf(diagram->arena, "to_%s", shape->id);
}

static void write_shape(const WscDiagram *diagram, const Station *station, int index) {
    const WscShape *shape = shape_at(diagram, station, index);
    xmlNode *element = wsc_markup_add(diagram->process, KINDS[shape->kind].element, "id", shape->id,
                                      "name", shape->name, "implementation",
                                      shape->kind == WSC_SERVICE_TASK ? shape->detail : NULL, NULL);
    add_text(element, "documentation", shape->documentation);
    if (index > first_index(station))
        add_text(element, "incoming", flow_to(diagram, shape));
    else
        for (const GSList *arrival = station->arrivals; arrival; arrival = arrival->next)
            add_text(element, "incoming", arrival->data);
    bool is_last = index + 1 == station->shape_count;
    if (!is_last)
        add_text(element, "outgoing", flow_to(diagram, shape_at(diagram, station, index + 1)));
    for (int i = station->first_route; is_last && i < station->first_route + station->route_count;
         i++) {
        add_text(element, "outgoing", diagram->route_ids[i]);
        if (station->route_count > 1 && !route_at(diagram, i)->condition)
            wsc_markup_set(element, "default", diagram->route_ids[i]);
    }
    if (shape->kind == WSC_TIMER_EVENT)
        wsc_markup_text(wsc_markup_add(wsc_markup_add(element, "timerEventDefinition", NULL),
                                       "timeDuration", "xsi:type", "tFormalExpression", NULL),
                        shape->detail);
}

static void write_station(const WscDiagram *diagram, const Station *station, const WscBox *box) {
    double x = box->y, middle = box->x + STATION_HEIGHT / 2.0;
    for (int index = first_index(station); index < station->shape_count; index++) {
        const WscShape *shape = shape_at(diagram, station, index);
        if (index > first_index(station)) {
            const char *flow = flow_to(diagram, shape);
            wsc_markup_add(diagram->process, "sequenceFlow", "id", flow, "sourceRef",
                           shape_at(diagram, station, index - 1)->id, "targetRef", shape->id, NULL);
            xmlNode *edge = draw(diagram, "bpmndi:BPMNEdge", flow);
            add_waypoint(edge, x - SHAPE_GAP, middle);
            add_waypoint(edge, x, middle);
        }
        write_shape(diagram, station, index);
        xmlNode *drawn = draw(diagram, "bpmndi:BPMNShape", shape->id);
        wsc_markup_set(drawn, "isMarkerVisible", shape->kind == WSC_GATEWAY ? "true" : NULL);
        add_bounds(drawn, x, middle - KINDS[shape->kind].height / 2.0, KINDS[shape->kind].width,
                   KINDS[shape->kind].height);
        x += KINDS[shape->kind].width + SHAPE_GAP;
    }
}

/* Flows of different stations turn at different depths of a gap, so that they seldom run together. */
static double turning_depth(int station) {
    return 16 + 12 * (station % 3);
}

/* A flow turns at right angles, near the station that it leaves and near the one that it enters.
 * Its name stands after the first turn. */
static void draw_route(const WscDiagram *diagram, int number, const WscLink *link) {
    xmlNode *edge = draw(diagram, "bpmndi:BPMNEdge", diagram->route_ids[number]);
    double depth = turning_depth(link->from);
    WscPoint label = {0};
    add_waypoint(edge, link->points[0].y, link->points[0].x);
    for (int i = 1; i < link->point_count; i++) {
        WscPoint from = link->points[i - 1], to = link->points[i];
        bool crosses = from.x != to.x || fabs(to.y - from.y) == ROUTE_GAP;
        if (from.x != to.x) {
            double turn = label.y ? to.y - turning_depth(link->to) : from.y + depth;
            add_waypoint(edge, turn, from.x);
            add_waypoint(edge, turn, to.x);
        }
        if (crosses && !label.y)
            label = (WscPoint){to.x, from.y + depth};
        if (i + 1 == link->point_count)
            add_waypoint(edge, to.y, to.x);
    }
    const char *name = route_at(diagram, number)->name;
    if (name) {
        enum { LINE_CHARACTERS = 15 };
        bool leads_back = link->points[link->point_count - 1].y < link->points[0].y;
long height = LINE_HEIGHT * (1 + g_utf8_strlen(name, -1) / LINE_CHARACTERS);
        add_bounds(wsc_markup_add(edge, "bpmndi:BPMNLabel", NULL), leads_back ? label.y - LABEL_WIDTH - 4 : label.y + 4,
                   label.x - (double)height - 4, LABEL_WIDTH, (double)height);
    }
}

static void write_route(const WscDiagram *diagram, int number) {
    const WscRoute *route = route_at(diagram, number);
    const Station *from = station_at(diagram, route->from), *to = station_at(diagram, route->to);
    xmlNode *flow =
        wsc_markup_add(diagram->process, "sequenceFlow", "id", diagram->route_ids[number], "name",
                       route->name, "sourceRef", shape_at(diagram, from, from->shape_count - 1)->id,
                       "targetRef", shape_at(diagram, to, first_index(to))->id, NULL);
    if (route->condition)
        wsc_markup_text(wsc_markup_add(flow, "conditionExpression", "xsi:type", "tFormalExpression",
                                       "language", "javascript", NULL),
                        route->condition);
}

void wsc_diagram_write(WscDiagram *diagram, xmlNode *process, xmlNode *plane) {
    diagram->process = process;
    diagram->plane = plane;
    join_routes(diagram);
    WscLayout layout = lay_out(diagram);
    for (int i = 0; i < layout.box_count; i++) {
        const Station *station = station_at(diagram, i);
        write_station(diagram, station, &layout.boxes[i]);
        for (int route = station->first_route; route < station->first_route + station->route_count;
             route++) {
            write_route(diagram, route);
            draw_route(diagram, route, &layout.links[route]);
        }
    }
}

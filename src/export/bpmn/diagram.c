#include "export/bpmn/diagram.h"

#include "base/text.h"
#include "export/layout.h"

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
    WscLayout layout;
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

void wsc_diagram_finish(WscDiagram *diagram) {
    join_routes(diagram);
    diagram->layout = lay_out(diagram);
}

static const char *flow_to(const WscDiagram *diagram, const WscShape *shape) {
    return wsc_arena_printf(diagram->arena, "to_%s", shape->id);
}

static const char *default_route(const WscDiagram *diagram, const Station *station) {
    for (int i = 0; station->route_count > 1 && i < station->route_count; i++)
        if (!route_at(diagram, station->first_route + i)->condition)
            return diagram->route_ids[station->first_route + i];
    return NULL;
}

static void write_shape(const WscDiagram *diagram, const Station *station, int index,
                        WscTags *tags) {
    const WscShape *shape = shape_at(diagram, station, index);
    bool is_first = index == first_index(station), is_last = index + 1 == station->shape_count;
    wsc_tags_open(tags, KINDS[shape->kind].element, "id", shape->id, "name", shape->name,
                  "implementation", shape->kind == WSC_SERVICE_TASK ? shape->detail : NULL,
                  "default", is_last ? default_route(diagram, station) : NULL, NULL);
    if (shape->documentation)
        wsc_tags_leaf(tags, "documentation", shape->documentation, NULL);
    for (const GSList *arrival = station->arrivals; is_first && arrival; arrival = arrival->next)
        wsc_tags_leaf(tags, "incoming", arrival->data, NULL);
    if (!is_first)
        wsc_tags_leaf(tags, "incoming", flow_to(diagram, shape), NULL);
    if (!is_last)
        wsc_tags_leaf(tags, "outgoing", flow_to(diagram, shape_at(diagram, station, index + 1)),
                      NULL);
    for (int i = 0; is_last && i < station->route_count; i++)
        wsc_tags_leaf(tags, "outgoing", diagram->route_ids[station->first_route + i], NULL);
    if (shape->kind == WSC_TIMER_EVENT) {
        wsc_tags_open(tags, "timerEventDefinition", NULL);
        wsc_tags_leaf(tags, "timeDuration", shape->detail, "xsi:type", "tFormalExpression", NULL);
        wsc_tags_close(tags, "timerEventDefinition");
    }
    wsc_tags_close(tags, KINDS[shape->kind].element);
    if (!is_first)
        wsc_tags_leaf(tags, "sequenceFlow", NULL, "id", flow_to(diagram, shape), "sourceRef",
                      shape_at(diagram, station, index - 1)->id, "targetRef", shape->id, NULL);
}

static void write_route(const WscDiagram *diagram, int number, WscTags *tags) {
    const WscRoute *route = route_at(diagram, number);
    const Station *from = station_at(diagram, route->from), *to = station_at(diagram, route->to);
    wsc_tags_open(tags, "sequenceFlow", "id", diagram->route_ids[number], "name", route->name,
                  "sourceRef", shape_at(diagram, from, from->shape_count - 1)->id, "targetRef",
                  shape_at(diagram, to, first_index(to))->id, NULL);
    if (route->condition)
        wsc_tags_leaf(tags, "conditionExpression", route->condition, "xsi:type",
                      "tFormalExpression", "language", "javascript", NULL);
    wsc_tags_close(tags, "sequenceFlow");
}

void wsc_diagram_write_elements(const WscDiagram *diagram, WscTags *tags) {
    for (guint i = 0; i < diagram->stations->len; i++) {
        const Station *station = station_at(diagram, i);
        for (int index = first_index(station); index < station->shape_count; index++)
            write_shape(diagram, station, index, tags);
        for (int route = 0; route < station->route_count; route++)
            write_route(diagram, station->first_route + route, tags);
    }
}

static void add_bounds(WscTags *tags, double x, double y, double width, double height) {
    wsc_tags_leaf(tags, "dc:Bounds", NULL, "x", wsc_number(x).text, "y", wsc_number(y).text,
                  "width", wsc_number(width).text, "height", wsc_number(height).text, NULL);
}

static void add_waypoint(WscTags *tags, double x, double y) {
    wsc_tags_leaf(tags, "di:waypoint", NULL, "x", wsc_number(x).text, "y", wsc_number(y).text,
                  NULL);
}

static void draw_station(const WscDiagram *diagram, int number, WscTags *tags) {
    const Station *station = station_at(diagram, number);
    double x = diagram->layout.boxes[number].y;
    double middle = diagram->layout.boxes[number].x + STATION_HEIGHT / 2.0;
    for (int index = first_index(station); index < station->shape_count; index++) {
        const WscShape *shape = shape_at(diagram, station, index);
        if (index > first_index(station)) {
            wsc_tags_open(tags, "bpmndi:BPMNEdge", "bpmnElement", flow_to(diagram, shape), NULL);
            add_waypoint(tags, x - SHAPE_GAP, middle);
            add_waypoint(tags, x, middle);
            wsc_tags_close(tags, "bpmndi:BPMNEdge");
        }
        int width = KINDS[shape->kind].width, height = KINDS[shape->kind].height;
        wsc_tags_open(tags, "bpmndi:BPMNShape", "bpmnElement", shape->id, "isMarkerVisible",
                      shape->kind == WSC_GATEWAY ? "true" : NULL, NULL);
        add_bounds(tags, x, middle - height / 2.0, width, height);
        wsc_tags_close(tags, "bpmndi:BPMNShape");
        x += width + SHAPE_GAP;
    }
}

/* Flows of different stations turn at different depths of a gap, so that they seldom run together.
 */
static double turning_depth(int station) {
    return 16 + 12 * (station % 3);
}

/* A flow turns at right angles, near the station that it leaves and near the one that it enters.
 * Its name stands after the first turn. */
static void draw_route(const WscDiagram *diagram, int number, WscTags *tags) {
    enum { LINE_CHARACTERS = 15, MARGIN = 4 };
    const WscLink *link = &diagram->layout.links[number];
    WscPoint start = link->points[0], end = link->points[link->point_count - 1], label = {0};
    wsc_tags_open(tags, "bpmndi:BPMNEdge", "bpmnElement", diagram->route_ids[number], NULL);
    add_waypoint(tags, start.y, start.x);
    for (int i = 1; i < link->point_count; i++) {
        WscPoint from = link->points[i - 1], to = link->points[i];
        double turn = label.y ? to.y - turning_depth(link->to) : from.y + turning_depth(link->from);
        if (from.x != to.x) {
            add_waypoint(tags, turn, from.x);
            add_waypoint(tags, turn, to.x);
        }
        if (!label.y && (from.x != to.x || to.y - from.y == ROUTE_GAP))
            label = (WscPoint){to.x, turn};
    }
    add_waypoint(tags, end.y, end.x);
    const char *name = route_at(diagram, number)->name;
    if (name) {
        int height = LINE_HEIGHT * (1 + (int)g_utf8_strlen(name, -1) / LINE_CHARACTERS);
        wsc_tags_open(tags, "bpmndi:BPMNLabel", NULL);
        add_bounds(tags, label.y + (end.y < start.y ? -LABEL_WIDTH - MARGIN : MARGIN),
                   label.x - height - MARGIN, LABEL_WIDTH, height);
        wsc_tags_close(tags, "bpmndi:BPMNLabel");
    }
    wsc_tags_close(tags, "bpmndi:BPMNEdge");
}

void wsc_diagram_write_places(const WscDiagram *diagram, WscTags *tags) {
    for (int i = 0; i < diagram->layout.box_count; i++)
        draw_station(diagram, i, tags);
    for (int i = 0; i < diagram->layout.link_count; i++)
        draw_route(diagram, i, tags);
}

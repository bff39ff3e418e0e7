#include "report/curve.h"

#include <math.h>

enum { WIDTH = 300, HEIGHT = 130, LEFT = 52, RIGHT = 296, TOP = 8, BOTTOM = 110 };

typedef struct {
    const WscMoment *moments;
    size_t count, figure;
    double low, high; /* the ends of the vertical axis */
} Frame;

static const WscFigure *figure_at(const Frame *frame, size_t moment) {
    return &g_array_index(frame->moments[moment].figures, WscFigure, frame->figure);
}

static void fit_axis(Frame *frame) {
    frame->low = frame->high = figure_at(frame, 0)->stated;
    for (size_t moment = 0; moment < frame->count; moment++) {
        frame->low = fmin(frame->low, figure_at(frame, moment)->low);
        frame->high = fmax(frame->high, figure_at(frame, moment)->high);
    }
    WscFigureKind kind = figure_at(frame, 0)->kind;
    if (kind == WSC_FIGURE_CHANCE || kind == WSC_FIGURE_AVAILABILITY) {
        frame->low = floor(frame->low * 20) / 20;
        frame->high = ceil(frame->high * 20) / 20;
    }
    if (frame->high <= frame->low)
        frame->low = frame->high - 1;
}

static void append_point(GString *path, const Frame *frame, size_t moment, double value) {
    double calls = fmax(1, frame->moments[frame->count - 1].calls);
    double height = (value - frame->low) / (frame->high - frame->low);
    g_string_append_printf(path, "%c%.1f %.1f", path->len ? 'L' : 'M',
                           LEFT + (RIGHT - LEFT) * frame->moments[moment].calls / calls,
                           BOTTOM - (BOTTOM - TOP) * CLAMP(height, 0, 1));
}

static void add_path(xmlNode *svg, const char *class, GString *path) {
    wsc_markup_add(svg, "path", "class", class, "d", path->str, NULL);
    g_string_truncate(path, 0);
}

static void add_label(xmlNode *svg, const char *anchor, int x, int y, const char *text) {
    wsc_markup_text(wsc_markup_add(svg, "text", "text-anchor", anchor, "x", wsc_number(x).text, "y",
                                   wsc_number(y).text, NULL),
                    text);
}

void wsc_curve_draw(xmlNode *parent, const WscTimeline *timeline, size_t figure) {
    Frame frame = {(void *)timeline->moments->data, timeline->moments->len, .figure = figure};
    fit_axis(&frame);
    size_t last = frame.count - 1;
    const WscFigure *latest = figure_at(&frame, last);
    g_autofree char *box = g_strdup_printf("0 0 %d %d", WIDTH, HEIGHT);
    xmlNode *svg = wsc_markup_add(parent, "svg", "class", "curve", "viewBox", box, NULL);

    g_autoptr(GString) path = g_string_new(NULL);
    for (size_t moment = 0; moment <= last; moment++)
        append_point(path, &frame, moment, figure_at(&frame, moment)->high);
    for (size_t moment = frame.count; moment-- > 0;)
        append_point(path, &frame, moment, figure_at(&frame, moment)->low);
    add_path(svg, "interval", path);
    append_point(path, &frame, 0, latest->stated);
    append_point(path, &frame, last, latest->stated);
    add_path(svg, "stated", path);
    for (size_t moment = 0; moment <= last; moment++)
        append_point(path, &frame, moment, figure_at(&frame, moment)->value);
    add_path(svg, "learned", path);
    g_string_printf(path, "M%d %dV%dH%d", LEFT, TOP, BOTTOM, RIGHT);
    add_path(svg, "axis", path);

    add_label(svg, "end", LEFT - 4, TOP + 6, wsc_figure_text(latest->kind, frame.high).text);
    add_label(svg, "end", LEFT - 4, BOTTOM, wsc_figure_text(latest->kind, frame.low).text);
    add_label(svg, "start", LEFT, HEIGHT - 6, wsc_date(frame.moments[0].at).text);
    add_label(svg, "end", RIGHT, HEIGHT - 6, wsc_date(frame.moments[last].at).text);
}

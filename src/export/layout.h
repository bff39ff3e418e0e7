/* Draws a graph in rows, from the top down, in time close to linear and always the same way. For a
 * drawing from left to right, swap the axes. */
#pragma once

typedef struct {
    double width, height;
    double x, y; /* of its top left corner; set by wsc_lay_out */
} WscBox;

typedef struct {
    double x, y;
} WscPoint;

enum { WSC_MAX_LINK_POINTS = 6 };

/* Leaves the bottom of a box and enters the top of one, which may be the same. Between two points
 * it runs straight up or down, or crosses the gap between rows; a link that turns back does so in
 * a gap, between two points at one height. Long links to one box share a track. */
typedef struct {
    int from, to;
    double port;     /* where it leaves, from the box's left side */
    int point_count; /* this and the points are set by wsc_lay_out */
    WscPoint points[WSC_MAX_LINK_POINTS];
} WscLink;

typedef struct {
    int box_count, link_count;
    WscBox *boxes;
    WscLink *links;
    double row_gap, box_gap;
    double width, height; /* set by wsc_lay_out, with a margin of row_gap above and below */
} WscLayout;

/* Box 0 is on top, and links must be in the order of the boxes that they leave. */
void wsc_lay_out(WscLayout *layout);

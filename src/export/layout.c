/* A layered drawing in four passes: rows by longest path, a track for the links that pass a row,
 * the order within each row, then positions. A track is one straight item through all its rows. */
#include "export/layout.h"

#include "base/arena.h"

#include <math.h>
#include <stdbool.h>

enum { NO_ITEM = -1, PLACING_ROUNDS = 40 };

/* A box or a track. Box n is item n; its tracks from above and from below follow the boxes. */
typedef struct {
    int first_row, last_row; /* last_row is -1 for a track that no link takes */
    double width, centre;
    double rank; /* its place in the row last ordered */
    double pull, pull_count;
    double pushed_right, pushed_left;
} Item;

/* Item left stands directly left of item right in some row. */
typedef struct {
    int left, right;
} Neighbours;

typedef struct {
    WscLayout *layout;
    WscArena *arena;
    int *first_link; /* for each box, and one past the last */
    int item_count, row_count;
    Item *items;
    GArray *neighbours;
} Drawing;

static int track_for(const Drawing *drawing, int box, bool from_below) {
    return drawing->layout->box_count + 2 * box + from_below;
}

static int track_of(const Drawing *drawing, const WscLink *link) {
    int descent = drawing->items[link->to].first_row - drawing->items[link->from].first_row;
    return descent == 1 ? NO_ITEM : track_for(drawing, link->to, descent < 1);
}

/* When each box is finished by a depth-first search. A link to a box that finishes no earlier than
 * its own closes a cycle. Returns the boxes in that order. */
static int *finish_boxes(const Drawing *drawing, int *finished) {
    int count = drawing->layout->box_count, done = 0;
    int *order = wsc_arena_new0(drawing->arena, int, count);
    int *stack = wsc_arena_new0(drawing->arena, int, count);
    int *next_link = wsc_arena_copy(drawing->arena, drawing->first_link, count * sizeof(int));
    bool *seen = wsc_arena_new0(drawing->arena, bool, count);
    for (int root = 0; root < count; root++) {
        int depth = 0;
        if (!seen[root])
            seen[stack[depth++] = root] = true;
        while (depth > 0) {
            int box = stack[depth - 1];
            if (next_link[box] == drawing->first_link[box + 1]) {
                order[finished[box] = done++] = box;
                depth--;
                continue;
            }
            int to = drawing->layout->links[next_link[box]++].to;
            if (!seen[to])
                seen[stack[depth++] = to] = true;
        }
    }
    return order;
}

static void assign_rows(Drawing *drawing) {
    const WscLayout *layout = drawing->layout;
    int *finished = wsc_arena_new0(drawing->arena, int, layout->box_count);
    int *order = finish_boxes(drawing, finished);
    for (int i = layout->box_count; i-- > 0;) {
        int box = order[i];
        Item *item = &drawing->items[box];
        item->last_row = item->first_row;
        item->width = layout->boxes[box].width;
        drawing->row_count = MAX(drawing->row_count, item->first_row + 1);
        for (int link = drawing->first_link[box]; link < drawing->first_link[box + 1]; link++) {
            int to = layout->links[link].to;
            if (finished[to] < finished[box])
                drawing->items[to].first_row =
                    MAX(drawing->items[to].first_row, item->last_row + 1);
        }
    }
}

static void lay_tracks(Drawing *drawing) {
    const WscLayout *layout = drawing->layout;
    for (int i = layout->box_count; i < drawing->item_count; i++)
        drawing->items[i] = (Item){.first_row = drawing->row_count, .last_row = -1};
    for (const WscLink *link = layout->links; link < layout->links + layout->link_count; link++) {
        if (track_of(drawing, link) == NO_ITEM)
            continue;
        Item *track = &drawing->items[track_of(drawing, link)];
        int from = drawing->items[link->from].first_row, to = drawing->items[link->to].first_row;
        track->first_row = MIN(track->first_row, from < to ? from + 1 : to);
        track->last_row = MAX(track->last_row, from < to ? to - 1 : from);
    }
}

static void pull(Item *item, double toward) {
    item->pull += toward;
    item->pull_count++;
}

/* Pulls the items of the next row toward the place of this one in its row. */
static void pull_followers(Drawing *drawing, int number, int row) {
    const WscLayout *layout = drawing->layout;
    const Item *item = &drawing->items[number];
    if (number >= layout->box_count) {
        int box = (number - layout->box_count) / 2;
        if (drawing->items[box].first_row == row + 1)
            pull(&drawing->items[box], item->rank);
        return;
    }
    for (int i = drawing->first_link[number]; i < drawing->first_link[number + 1]; i++) {
        const WscLink *link = &layout->links[i];
        int track = track_of(drawing, link);
        Item *next = &drawing->items[track == NO_ITEM ? link->to : track];
        if (next->first_row == row + 1)
            pull(next, item->rank + link->port / item->width - 0.5);
    }
}

static int compare_ranks(const void *a, const void *b, void *items) {
    double first = ((Item *)items)[*(const int *)a].rank;
    double second = ((Item *)items)[*(const int *)b].rank;
    return (first > second) - (first < second);
}

/* Tracks keep their order from row to row, so "left of" has no cycles. */
static void order_rows(Drawing *drawing) {
    Item *items = drawing->items;
    int *first_in_row = wsc_arena_new0(drawing->arena, int, drawing->row_count + 1);
    int *next_in_row = wsc_arena_new0(drawing->arena, int, drawing->item_count);
    for (int row = 0; row <= drawing->row_count; row++)
        first_in_row[row] = NO_ITEM;
    for (int i = drawing->item_count; i-- > 0;) {
        next_in_row[i] = first_in_row[items[i].first_row];
        first_in_row[items[i].first_row] = i;
    }
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(int));
    for (int row = 0; row < drawing->row_count; row++) {
        for (int i = first_in_row[row]; i != NO_ITEM; i = next_in_row[i]) {
            /* Nothing pulls a track from below: it stands just right of its box. */
            if (items[i].pull_count > 0)
                items[i].rank = items[i].pull / items[i].pull_count;
            else if (i >= drawing->layout->box_count)
                items[i].rank = items[(i - drawing->layout->box_count) / 2].rank + 1e-6;
            g_array_append_val(members, i);
        }
        g_array_sort_with_data(members, compare_ranks, items);
        int *order = (int *)(void *)members->data, going_on = 0;
        for (int place = 0; place < (int)members->len; place++) {
            items[order[place]].rank = place;
            pull_followers(drawing, order[place], row);
            if (place > 0)
                g_array_append_vals(drawing->neighbours,
                                    &(Neighbours){order[place - 1], order[place]}, 1);
        }
        for (int place = 0; place < (int)members->len; place++)
            if (items[order[place]].last_row > row)
                order[going_on++] = order[place];
        g_array_set_size(members, going_on);
    }
}

/* The pairs, such that all in which an item is on the right precede those with it on the left. */
static Neighbours *sort_neighbours(const Drawing *drawing) {
    int count = (int)drawing->neighbours->len, sorted_count = 0;
    const Neighbours *pairs = (void *)drawing->neighbours->data;
    int *waiting = wsc_arena_new0(drawing->arena, int, drawing->item_count);
    int *first = wsc_arena_new0(drawing->arena, int, drawing->item_count); /* from 1 */
    int *next = wsc_arena_new0(drawing->arena, int, count + 1);
    for (int pair = 1; pair <= count; pair++) {
        waiting[pairs[pair - 1].right]++;
        next[pair] = first[pairs[pair - 1].left];
        first[pairs[pair - 1].left] = pair;
    }
    Neighbours *sorted = wsc_arena_new0(drawing->arena, Neighbours, count);
    int *ready = wsc_arena_new0(drawing->arena, int, drawing->item_count), ready_count = 0;
    for (int item = 0; item < drawing->item_count; item++)
        if (waiting[item] == 0)
            ready[ready_count++] = item;
    while (ready_count > 0) {
        for (int pair = first[ready[--ready_count]]; pair; pair = next[pair]) {
            sorted[sorted_count++] = pairs[pair - 1];
            if (--waiting[pairs[pair - 1].right] == 0)
                ready[ready_count++] = pairs[pair - 1].right;
        }
    }
    return sorted;
}

static void pull_together(Item *a, Item *b) {
    pull(a, b->centre);
    pull(b, a->centre);
}

/* Moves each item toward those that it is linked to. Pushing overlapping items all to the right,
 * or all to the left, parts them; so does the mean of the two, which leans to neither side. */
static void improve_positions(Drawing *drawing, const Neighbours *pairs) {
    const WscLayout *layout = drawing->layout;
    Item *items = drawing->items, *end = items + drawing->item_count;
    for (Item *item = items; item < end; item++) {
        item->pull = item->centre;
        item->pull_count = 1;
    }
    for (const WscLink *link = layout->links; link < layout->links + layout->link_count; link++) {
        int track = track_of(drawing, link);
        if (track == NO_ITEM) {
            pull_together(&items[link->from], &items[link->to]);
        } else {
            pull(&items[track], items[link->from].centre);
            pull_together(&items[track], &items[link->to]);
        }
    }
    for (Item *item = items; item < end; item++)
        item->pushed_right = item->pushed_left = item->pull / item->pull_count;
    for (size_t i = 0, back = drawing->neighbours->len; back-- > 0; i++) {
        Item *left = &items[pairs[i].left], *right = &items[pairs[i].right];
        double room = (left->width + right->width) / 2 + layout->box_gap;
        right->pushed_right = MAX(right->pushed_right, left->pushed_right + room);
        left = &items[pairs[back].left], right = &items[pairs[back].right];
        room = (left->width + right->width) / 2 + layout->box_gap;
        left->pushed_left = MIN(left->pushed_left, right->pushed_left - room);
    }
    for (Item *item = items; item < end; item++)
        item->centre = (item->pushed_left + item->pushed_right) / 2;
}

static void place_items(Drawing *drawing) {
    const Neighbours *pairs = sort_neighbours(drawing);
    for (int round = 0; round < PLACING_ROUNDS; round++)
        improve_positions(drawing, pairs);
    double left = INFINITY, right = -INFINITY, margin = drawing->layout->box_gap;
    Item *end = drawing->items + drawing->item_count;
    for (const Item *item = drawing->items; item < end; item++) {
        if (item->last_row >= 0) {
            left = MIN(left, item->centre - item->width / 2);
            right = MAX(right, item->centre + item->width / 2);
        }
    }
    for (Item *item = drawing->items; item < end; item++)
        item->centre = round(item->centre - left + margin);
    drawing->layout->width = ceil(right - left + 2 * margin);
}

static void add_point(WscLink *link, double x, double y) {
    int count = link->point_count;
    if (count == 0 || link->points[count - 1].x != x || link->points[count - 1].y != y)
        link->points[link->point_count++] = (WscPoint){x, y};
}

static void route(const Drawing *drawing, WscLink *link, const double *row_top) {
    const WscLayout *layout = drawing->layout;
    const WscBox *from = &layout->boxes[link->from], *to = &layout->boxes[link->to];
    double below = row_top[drawing->items[link->from].first_row + 1];
    link->point_count = 0;
    add_point(link, from->x + link->port, from->y + from->height);
    add_point(link, from->x + link->port, below - layout->row_gap);
    int track = track_of(drawing, link);
    if (track != NO_ITEM) {
        bool back = to->y < below;
        add_point(link, drawing->items[track].centre, back ? below - layout->row_gap : below);
        add_point(link, drawing->items[track].centre, back ? to->y : to->y - layout->row_gap);
    }
    add_point(link, drawing->items[link->to].centre, to->y);
}

static void write_positions(const Drawing *drawing) {
    WscLayout *layout = drawing->layout;
    double *row_top = wsc_arena_new0(drawing->arena, double, drawing->row_count + 1);
    for (int box = 0; box < layout->box_count; box++) {
        double *height = &row_top[drawing->items[box].first_row + 1];
        *height = MAX(*height, layout->boxes[box].height);
    }
    row_top[0] = layout->row_gap;
    for (int row = 1; row <= drawing->row_count; row++)
        row_top[row] += row_top[row - 1] + layout->row_gap;
    layout->height = row_top[drawing->row_count];
    for (int box = 0; box < layout->box_count; box++) {
        layout->boxes[box].x = drawing->items[box].centre - layout->boxes[box].width / 2;
        layout->boxes[box].y = row_top[drawing->items[box].first_row];
    }
    for (int link = 0; link < layout->link_count; link++)
        route(drawing, &layout->links[link], row_top);
}

void wsc_lay_out(WscLayout *layout) {
    g_autoptr(WscArena) arena = wsc_arena_new();
    g_autoptr(GArray) neighbours = g_array_new(false, false, sizeof(Neighbours));
    Drawing drawing = {
        .layout = layout,
        .arena = arena,
        .first_link = wsc_arena_new0(arena, int, layout->box_count + 1),
        .item_count = 3 * layout->box_count,
        .items = wsc_arena_new0(arena, Item, 3 * layout->box_count),
        .neighbours = neighbours,
    };
    for (int link = 0; link < layout->link_count; link++)
        drawing.first_link[layout->links[link].from + 1]++;
    for (int box = 0; box < layout->box_count; box++)
        drawing.first_link[box + 1] += drawing.first_link[box];
    assign_rows(&drawing);
    lay_tracks(&drawing);
    order_rows(&drawing);
    place_items(&drawing);
    write_positions(&drawing);
}

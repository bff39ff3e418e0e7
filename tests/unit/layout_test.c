#include "../support/unit.h"

#include "base/random.h"
#include "export/layout.h"

#include <glib.h>
#include <stdbool.h>

enum { MOST_BOXES = 30, MOST_LINKS_FROM_A_BOX = 3 };

static bool overlap(WscBox a, WscBox b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static void check_link(const WscLayout *layout, const WscLink *link) {
    const WscBox *from = &layout->boxes[link->from], *to = &layout->boxes[link->to];
    WscPoint first = link->points[0], last = link->points[link->point_count - 1];
    CU_ASSERT(first.x == from->x + link->port && first.y == from->y + from->height);
    CU_ASSERT(last.x == to->x + to->width / 2 && last.y == to->y);
    for (int i = 1; i < link->point_count; i++) {
        WscPoint a = link->points[i - 1], b = link->points[i];
        WscBox span = {ABS(a.x - b.x), ABS(a.y - b.y), MIN(a.x, b.x), MIN(a.y, b.y)};
        for (int box = 0; box < layout->box_count; box++)
            CU_ASSERT_FALSE(overlap(span, layout->boxes[box]));
    }
}

static void nothing_overlaps_in_random_graphs(void) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        WscRandom random = wsc_random_seeded(seed);
        WscBox boxes[MOST_BOXES];
        WscLink links[MOST_BOXES * MOST_LINKS_FROM_A_BOX];
        WscLayout layout = {.boxes = boxes, .links = links, .row_gap = 40, .box_gap = 20};
        layout.box_count = 1 + (int)wsc_random_below(&random, MOST_BOXES);
        for (int box = 0; box < layout.box_count; box++) {
            boxes[box] = (WscBox){.width = 40 + 2.0 * (double)wsc_random_below(&random, 100),
                                  .height = 20 + (double)wsc_random_below(&random, 50)};
            for (size_t n = wsc_random_below(&random, MOST_LINKS_FROM_A_BOX + 1); n > 0; n--)
                links[layout.link_count++] = (WscLink){
                    .from = box, .to = (int)wsc_random_below(&random, layout.box_count), .port = 9};
        }
        wsc_lay_out(&layout);
        for (int box = 0; box < layout.box_count; box++) {
            CU_ASSERT(boxes[box].x >= 0 && boxes[box].x + boxes[box].width <= layout.width);
            CU_ASSERT(boxes[box].y >= 0 && boxes[box].y + boxes[box].height <= layout.height);
            for (int other = 0; other < box; other++)
                CU_ASSERT_FALSE(overlap(boxes[box], boxes[other]));
        }
        for (int link = 0; link < layout.link_count; link++)
            check_link(&layout, &links[link]);
    }
}

static void a_chain_is_one_column(void) {
    WscBox boxes[] = {{100, 30, 0, 0}, {60, 30, 0, 0}, {140, 30, 0, 0}};
    WscLink links[] = {{.from = 0, .to = 1, .port = 90}, {.from = 1, .to = 2, .port = 5}};
    WscLayout layout = {3, 2, boxes, links, .row_gap = 40, .box_gap = 20};
    wsc_lay_out(&layout);
    for (int box = 0; box < 3; box++) {
        ASSERT_NEAR(boxes[box].x + boxes[box].width / 2, 90, 0);
        ASSERT_NEAR(boxes[box].y, 40 + 70 * box, 0);
    }
}

const UnitTest unit_tests[] = {
    UNIT_TEST(nothing_overlaps_in_random_graphs),
    UNIT_TEST(a_chain_is_one_column),
    {0},
};

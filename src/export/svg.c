/* Nearly every call can end a run, so an ending is a coloured cell and not a node: that spares
 * the picture most of its edges. */
#include "export/svg.h"

#include "base/text.h"
#include "export/captions.h"
#include "export/layout.h"
#include "plan/branches.h"

#include <math.h>

enum {
    MOST_CALLS = 20000,
    LONGEST_LABEL = 40, /* characters */
    TITLE_HEIGHT = 28,
    HEAD_HEIGHT = 42,
    CELL_HEIGHT = 38,
    LINE_HEIGHT = 15,
    PADDING = 9,
    ROW_GAP = 44,
    BOX_GAP = 26,
    ARROW = 8,
    NOT_DRAWN = -1,
};

/* A viewer's fonts are unknown, so widths are generous guesses. */
static const double NAME_ADVANCE = 9.2, TEXT_ADVANCE = 6.9;

static const char STYLE[] =
    ".plan text{font:12px sans-serif;fill:#1c2430;text-anchor:middle}"
    ".plan .name{font-size:14px;font-weight:bold}.plan .note{font-size:11px;fill:#4a5666}"
    ".plan rect{fill:#fff;stroke:#8794a6}.plan .paper{stroke:none}.plan .head{fill:#e4ecf7}"
    ".plan .goal{fill:#d7f0dc}.plan .gave_up{fill:#fbe0dd}.plan .in_doubt{fill:#fdf0c8}"
    ".plan .link{fill:none;stroke:#5578ab}.plan .arrow{fill:#5578ab}"
    ".plan .reserve{opacity:.55}.plan .link.reserve{stroke-dasharray:4 3}";

typedef struct {
    int node;
    double traffic;
    GArray *branches;
    char *caption;
    double stretch; /* by which the cells are widened to fill the card */
} Card;

typedef struct {
    const WscPicture *picture;
    const WscPlan *plan;
    double *traffic;
    int *card_of; /* for each node, or NOT_DRAWN */
    Card *cards;
    GArray *links, *link_traffic;
    WscLayout layout;
} Sheet;

#define NUMBER(value) wsc_number(round((value)*10) / 10).text

static char *shortened(const char *text) {
    g_autofree char *shown = wsc_printable(text);
    if (g_utf8_strlen(shown, -1) <= LONGEST_LABEL)
        return g_steal_pointer(&shown);
    g_autofree char *start = g_utf8_substring(shown, 0, LONGEST_LABEL - 1);
    return g_strconcat(start, "…", NULL);
}

static double label_width(const char *text, double advance) {
    g_autofree char *shown = shortened(text);
    return ceil(wsc_text_columns(shown) * advance) + 2 * PADDING;
}

/* Where a branch leads, or NULL if a link shows that. */
static const char *destination(const Sheet *sheet, const Card *card, const WscBranch *branch) {
    const WscPlanNode *next = &sheet->plan->nodes[branch->next];
    if (next->service == WSC_NONE)
        return wsc_ending_words(next->ending);
    if (branch->next == card->node)
        return "again";
    return sheet->card_of[branch->next] == NOT_DRAWN ? "…" : NULL;
}

/* "30% → goal". The caller frees it. */
static char *branch_note(const Sheet *sheet, const Card *card, const WscBranch *branch) {
    GString *note = g_string_new(branch->traffic > 0 ? wsc_percent(branch->chance).text : "");
    const char *leads_to = destination(sheet, card, branch);
    if (leads_to)
        g_string_append_printf(note, "%s→ %s", note->len ? " " : "", leads_to);
    return g_string_free(note, false);
}

static double cell_width(const Sheet *sheet, const Card *card, const WscBranch *branch) {
    g_autofree char *note = branch_note(sheet, card, branch);
    double width = MAX(label_width(branch->label, TEXT_ADVANCE), label_width(note, TEXT_ADVANCE));
    return sheet->picture->counted ? MAX(width, label_width("100000 calls", TEXT_ADVANCE)) : width;
}

static int compare_traffic(const void *a, const void *b) {
    const Card *first = a, *second = b;
    if (first->node == 0 || second->node == 0 || first->traffic == second->traffic)
        return first->node - second->node;
    return first->traffic > second->traffic ? -1 : 1;
}

/* Returns how many calls get none. */
static int choose_cards(Sheet *sheet) {
    const WscPlan *plan = sheet->plan;
    int count = 0;
    for (int node = 0; node < plan->node_count; node++) {
        sheet->card_of[node] = NOT_DRAWN;
        if (plan->nodes[node].service != WSC_NONE)
            sheet->cards[count++] =
                (Card){.node = node, .traffic = wsc_node_traffic(plan, node, sheet->traffic)};
    }
    if (count > sheet->picture->most_calls)
        qsort(sheet->cards, count, sizeof(Card), compare_traffic);
    sheet->layout.box_count = MIN(count, sheet->picture->most_calls);
    for (int card = 0; card < sheet->layout.box_count; card++)
        sheet->card_of[sheet->cards[card].node] = card;
    return count - sheet->layout.box_count;
}

static const WscService *service_of(const Sheet *sheet, const Card *card) {
    return &sheet->plan->scenario->services[sheet->plan->nodes[card->node].service];
}

static void measure_card(Sheet *sheet, int number) {
    Card *card = &sheet->cards[number];
    card->branches = wsc_plan_branches(sheet->plan, card->node, sheet->traffic);
    card->caption = wsc_call_caption(sheet->picture->export, sheet->plan->nodes[card->node].service,
                                     card->traffic);
    double cells = 0;
    for (size_t i = 0; i < card->branches->len; i++)
        cells += cell_width(sheet, card, &g_array_index(card->branches, WscBranch, i));
    double head = MAX(label_width(service_of(sheet, card)->name, NAME_ADVANCE),
                      label_width(card->caption, TEXT_ADVANCE));
    WscBox *box = &sheet->layout.boxes[number];
    box->width = MAX(head, cells);
    box->height = HEAD_HEIGHT + CELL_HEIGHT + (sheet->picture->counted ? LINE_HEIGHT : 0);
    card->stretch = box->width / cells;

    double left = 0;
    for (size_t i = 0; i < card->branches->len; i++) {
        const WscBranch *branch = &g_array_index(card->branches, WscBranch, i);
        double width = cell_width(sheet, card, branch) * card->stretch;
        WscLink link = {
            .from = number, .to = sheet->card_of[branch->next], .port = left + width / 2};
        if (!destination(sheet, card, branch)) {
            g_array_append_val(sheet->links, link);
            g_array_append_val(sheet->link_traffic, branch->traffic);
        }
        left += width;
    }
}

static void add_text(xmlNode *parent, const char *class, double x, double y, const char *text) {
    wsc_markup_text(
        wsc_markup_add(parent, "text", "class", class, "x", NUMBER(x), "y", NUMBER(y), NULL), text);
}

/* A label that is cut short is whole in a tooltip. */
static void add_label(xmlNode *parent, const char *class, double x, double y, const char *text) {
    g_autofree char *shown = shortened(text);
    add_text(parent, class, x, y, shown);
    if (strcmp(shown, text) != 0)
        wsc_markup_text(wsc_markup_add(parent->last, "title", NULL), text);
}

static void add_rect(xmlNode *parent, const char *class, WscBox box) {
    wsc_markup_add(parent, "rect", "class", class, "x", NUMBER(box.x), "y", NUMBER(box.y), "width",
                   NUMBER(box.width), "height", NUMBER(box.height), NULL);
}

static double counted_calls(const Sheet *sheet, const Card *card, const WscBranch *branch) {
    double count = 0;
    for (int outcome = 0; outcome < service_of(sheet, card)->outcome_count; outcome++)
        if (wsc_plan_next(sheet->plan, card->node, outcome) == branch->next)
            count += sheet->picture->counted[sheet->plan->nodes[card->node].first_edge + outcome];
    return count;
}

static void draw_cell(const Sheet *sheet, xmlNode *group, const Card *card, const WscBranch *branch,
                      WscBox cell) {
    if (card->traffic > 0 && branch->traffic == 0)
        group = wsc_markup_add(group, "g", "class", "reserve", NULL);
    const WscPlanNode *next = &sheet->plan->nodes[branch->next];
    add_rect(group, next->service == WSC_NONE ? wsc_ending_name(next->ending) : NULL, cell);
    double centre = cell.x + cell.width / 2, line = cell.y + LINE_HEIGHT + 1;
    add_label(group, NULL, centre, line, branch->label);
    g_autofree char *note = branch_note(sheet, card, branch);
    if (*note)
        add_text(group, "note", centre, line + LINE_HEIGHT, note);
    if (sheet->picture->counted) {
        double count = counted_calls(sheet, card, branch);
        g_autofree char *calls = g_strdup_printf("%.0f call%s", count, count == 1 ? "" : "s");
        add_text(group, "note", centre, line + 2 * LINE_HEIGHT, calls);
    }
}

static void draw_card(const Sheet *sheet, xmlNode *parent, int number) {
    const Card *card = &sheet->cards[number];
    WscBox box = sheet->layout.boxes[number];
    xmlNode *group =
        wsc_markup_add(parent, "g", "class", card->traffic > 0 ? "call" : "call reserve", NULL);
    add_rect(group, "head", (WscBox){box.width, HEAD_HEIGHT, box.x, box.y});
    add_label(group, "name", box.x + box.width / 2, box.y + 18, service_of(sheet, card)->name);
    add_text(group, "note", box.x + box.width / 2, box.y + 34, card->caption);
    WscBox cell = {.height = box.height - HEAD_HEIGHT, .x = box.x, .y = box.y + HEAD_HEIGHT};
    for (size_t i = 0; i < card->branches->len; i++) {
        const WscBranch *branch = &g_array_index(card->branches, WscBranch, i);
        cell.width = cell_width(sheet, card, branch) * card->stretch;
        draw_cell(sheet, group, card, branch, cell);
        cell.x += cell.width;
    }
}

static void append_point(GString *path, const char *command, double x, double y) {
    g_string_append_printf(path, "%s%s %s", command, NUMBER(x), NUMBER(y));
}

static void draw_link(xmlNode *parent, const WscLink *link, double traffic) {
    const WscPoint *points = link->points;
    int last = link->point_count - 1;
    g_autoptr(GString) path = g_string_new(NULL);
    append_point(path, "M", points[0].x, points[0].y);
    for (int i = 1; i <= last; i++) {
        WscPoint from = points[i - 1], to = points[i];
        double leave = (to.y - from.y) / 2, arrive = -leave;
        if (from.y == to.y) /* a turn: below its own box, or above the one that it enters */
            leave = arrive = (i == last ? -0.7 : 0.6) * ROW_GAP;
        append_point(path, "C", from.x, from.y + leave);
        append_point(path, " ", to.x, to.y + arrive - (i == last ? ARROW / 2. : 0));
        append_point(path, " ", to.x, to.y - (i == last ? ARROW : 0));
    }
    wsc_markup_add(parent, "path", "class", traffic > 0 ? "link" : "link reserve", "stroke-width",
                   NUMBER(1 + 4 * MIN(traffic, 1)), "d", path->str, NULL);
}

static void draw_arrow(xmlNode *parent, const WscBox *box) {
    g_autoptr(GString) path = g_string_new(NULL);
    append_point(path, "M", box->x + box->width / 2, box->y);
    g_string_append(path, "l-6-9h12z");
    wsc_markup_add(parent, "path", "class", "arrow", "d", path->str, NULL);
}

static void draw_sheet(const Sheet *sheet, xmlNode *svg) {
    const WscLayout *layout = &sheet->layout;
    const char *name = sheet->plan->scenario->name;
    g_autofree char *caption = wsc_plan_caption(sheet->picture->export);
    double title = MAX(label_width(name, NAME_ADVANCE), strlen(caption) * TEXT_ADVANCE);
    double width = ceil(MAX(layout->width, title));
    double height = MAX(layout->height, ROW_GAP) + TITLE_HEIGHT;
    g_autofree char *frame = g_strdup_printf("0 0 %.0f %.0f", width, height);
    wsc_markup_set(svg, "class", "plan");
    wsc_markup_set(svg, "width", NUMBER(width));
    wsc_markup_set(svg, "height", NUMBER(height));
    wsc_markup_set(svg, "viewBox", frame);
    wsc_markup_text(wsc_markup_add(svg, "title", NULL), name);
    wsc_markup_text(wsc_markup_add(svg, "style", NULL), STYLE);
    add_rect(svg, "paper", (WscBox){.width = width, .height = height});

    /* The title stands over the first call, where a reader of a wide picture starts. */
    double indent = (width - layout->width) / 2, centre = width / 2;
    if (layout->box_count > 0)
        centre = indent + layout->boxes[0].x + layout->boxes[0].width / 2;
    centre = CLAMP(centre, title / 2, width - title / 2);
    add_label(svg, "name", centre, 22, name);
    add_text(svg, "note", centre, 39, caption);

    g_autofree char *shift = g_strdup_printf("translate(%.0f %d)", indent, TITLE_HEIGHT);
    xmlNode *graph = wsc_markup_add(svg, "g", "transform", shift, NULL);
    for (int link = 0; link < layout->link_count; link++)
        draw_link(graph, &layout->links[link], g_array_index(sheet->link_traffic, double, link));
    for (int card = 0; card < layout->box_count; card++) {
        draw_arrow(graph, &layout->boxes[card]);
        draw_card(sheet, graph, card);
    }
}

int wsc_picture_draw(const WscPicture *picture, xmlNode *svg) {
    const WscPlan *plan = picture->export->solution->plan;
    g_autofree double *traffic = wsc_export_traffic(picture->export);
    g_autofree int *card_of = g_new(int, plan->node_count);
    g_autofree Card *cards = g_new0(Card, plan->node_count);
    g_autofree WscBox *boxes = g_new0(WscBox, plan->node_count);
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(WscLink));
    g_autoptr(GArray) link_traffic = g_array_new(false, false, sizeof(double));
    WscLayout layout = {.boxes = boxes, .row_gap = ROW_GAP, .box_gap = BOX_GAP};
    Sheet sheet = {picture, plan, traffic, card_of, cards, links, link_traffic, layout};

    int left_out = choose_cards(&sheet);
    for (int card = 0; card < sheet.layout.box_count; card++)
        measure_card(&sheet, card);
    sheet.layout.link_count = (int)links->len;
    sheet.layout.links = (void *)links->data;
    if (sheet.layout.box_count > 0)
        wsc_lay_out(&sheet.layout);
    draw_sheet(&sheet, svg);
    for (int card = 0; card < sheet.layout.box_count; card++) {
        g_array_unref(cards[card].branches);
        g_free(cards[card].caption);
    }
    return left_out;
}

bool wsc_export_svg(const WscExport *export, GString *out, WscDiags *diags) {
    xmlNode *svg = wsc_markup_root("svg", "xmlns", "http://www.w3.org/2000/svg", NULL);
    int left_out = wsc_picture_draw(&(WscPicture){export, NULL, MOST_CALLS}, svg);
    if (left_out > 0)
        wsc_warn(diags, WSC_NOWHERE, "the picture holds the %d busiest calls, and leaves out %d",
                 MOST_CALLS, left_out);
    wsc_markup_finish(svg, out);
    return true;
}

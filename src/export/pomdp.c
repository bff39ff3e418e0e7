/* The format ties an observation to the state that a step arrives in, so a state here also holds
 * the last outcome. Every action must be allowed everywhere: one that is not gives up. */
#include "export/pomdp.h"

#include "base/interner.h"
#include "base/text.h"
#include "export/names.h"
#include "model/pomdp_file.h"
#include "model/scenario_pomdp.h"

#include <math.h>

enum { MOST_ROWS = 1 << 22, END = 0 };

typedef struct {
    int block, hidden;
    int observation; /* 0 at the start and at the end */
} State;

typedef struct {
    const WscScenario *scenario;
    WscScenarioPomdp *source;
    WscInterner *states;
    WscNames *names;
    GPtrArray *actions, *observations; /* names; giving up is the last action */
    GHashTable *observation_numbers;   /* by an outcome's name */
    GString *body;
} Writer;

static int state_number(Writer *writer, State state) {
    return wsc_intern(writer->states, &state, sizeof state);
}

static int observation_number(Writer *writer, int service, int outcome) {
    const char *name = writer->scenario->services[service].outcomes[outcome].name;
    if (!g_hash_table_contains(writer->observation_numbers, name)) {
        g_hash_table_insert(writer->observation_numbers, (char *)name,
                            GINT_TO_POINTER(writer->observations->len));
        g_ptr_array_add(writer->observations, (char *)wsc_names_add(writer->names, "got_%s", name));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(writer->observation_numbers, name));
}

static void describe_state(Writer *writer, int number, State state) {
    const WscScenario *scenario = writer->scenario;
    const WscPosition *position = wsc_scenario_pomdp_position(writer->source, state.block);
    g_autofree int32_t *values =
        g_memdup2(position->values, scenario->variable_count * sizeof *values);
    wsc_scenario_pomdp_decode(writer->source, state.hidden, values);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int v = 0; v < scenario->variable_count; v++) {
        g_autoptr(json_object) value = wsc_variable_json(&scenario->variables[v], values[v]);
        g_string_append_printf(text, " %s=%s", scenario->variables[v].name,
                               wsc_json_plain_text(value));
    }
    g_autofree char *line = wsc_printable(text->str);
    g_string_append_printf(writer->body, "\n# state %d:%s\nO: * : %d : %s 1.0\n", number, line,
                           number, (const char *)writer->observations->pdata[state.observation]);
}

/* Some readers take no exponent, and no chance without a point. */
static void append_number(GString *out, double number) {
    int digits = number == 0 ? 1 : 15 - (int)ceil(log10(fabs(number)));
    g_string_append_printf(out, "%.*f", CLAMP(digits, 1, 40), number);
    while (out->str[out->len - 1] == '0' && out->str[out->len - 2] != '.')
        g_string_truncate(out, out->len - 1);
}

static void write_chance(Writer *writer, const char *action, int from, int to, double chance) {
    g_string_append_printf(writer->body, "T: %s : %d : %d ", action, from, to);
    append_number(writer->body, chance);
    g_string_append_c(writer->body, '\n');
}

static const WscArc *first_arc_from(const WscTurn *turn, int state) {
    int low = 0, high = turn->arc_count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (turn->arcs[middle].from < state)
            low = middle + 1;
        else
            high = middle;
    }
    return turn->arcs + low;
}

static void write_move(Writer *writer, int number, State state, const char *action,
                       const WscBlockMove *move) {
    double ending = 1;
    for (const WscTurn *turn = move->turns; turn < move->turns + move->turn_count; turn++) {
        for (const WscArc *arc = first_arc_from(turn, state.hidden);
             arc < turn->arcs + turn->arc_count && arc->from == state.hidden; arc++) {
            State next = {turn->block, arc->to,
                          observation_number(writer, move->action, turn->observation)};
            write_chance(writer, action, number, state_number(writer, next), arc->weight);
            ending -= arc->weight;
        }
    }
    if (ending > 1e-14)
        write_chance(writer, action, number, END, ending);
    if (move->cost[state.hidden] > 0) {
        g_string_append_printf(writer->body, "R: %s : %d : * : * ", action, number);
        append_number(writer->body, -move->cost[state.hidden]);
        g_string_append_c(writer->body, '\n');
    }
}

static void write_state(Writer *writer, int number) {
    State state = *(const State *)wsc_interner_key(writer->states, number);
    WscPomdp *pomdp = wsc_scenario_pomdp(writer->source);
    const WscBlock *block = wsc_pomdp_block(pomdp, state.block);
    if (block->move_count == 0)
        pomdp->expand(pomdp->owner, state.block);
    describe_state(writer, number, state);
    int next = 1;
    for (guint action = 0; action < writer->actions->len; action++) {
        bool allowed = next < block->move_count && block->moves[next].action == (int)action;
        write_move(writer, number, state, writer->actions->pdata[action],
                   &block->moves[allowed ? next++ : 0]);
    }
}

static void append_names(GString *out, const char *heading, const GPtrArray *names) {
    g_string_append(out, heading);
    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(out, " %s", (const char *)names->pdata[i]);
    g_string_append_c(out, '\n');
}

static void write_head(const Writer *writer, double discount, const GArray *start, GString *out) {
    int count = wsc_interner_count(writer->states);
    g_autofree char *name = wsc_printable(writer->scenario->name);
    g_string_append_printf(out,
                           "# %s, from wsc. Costs are negative rewards. State 0 is the end.\n"
                           "discount: ",
                           name);
    append_number(out, discount);
    g_string_append_printf(out, "\nvalues: reward\nstates: %d\n", count);
    append_names(out, "actions:", writer->actions);
    append_names(out, "observations:", writer->observations);
    g_string_append(out, "start:");
    for (int state = 0; state < count; state++) {
        g_string_append_c(out, ' ');
        append_number(out, state < (int)start->len ? g_array_index(start, double, state) : 0);
    }
    g_string_append(out, "\n\nT: * : 0 : 0 1.0\nO: * : 0 : nothing 1.0\n");
}

static bool write_model(Writer *writer, const WscPosition *from, double discount, GString *out,
                        WscDiags *diags) {
    const WscScenario *scenario = writer->scenario;
    const WscPomdp *pomdp = wsc_scenario_pomdp(writer->source);
    for (int s = 0; s < scenario->service_count; s++)
        g_ptr_array_add(writer->actions, (char *)wsc_names_add(writer->names, "call_%s",
                                                               scenario->services[s].name));
    g_ptr_array_add(writer->actions, "give_up");
    g_ptr_array_add(writer->observations, "nothing");

    bool at_goal = wsc_position_ending(from) == WSC_GOAL;
    g_autoptr(GArray) start = g_array_new(false, false, sizeof(double));
    state_number(writer, (State){WSC_NONE, 0, 0});
    g_array_append_vals(start, &(double){at_goal}, 1);
    for (int hidden = 0; !at_goal && hidden < wsc_pomdp_block(pomdp, pomdp->start_block)->size;
         hidden++) {
        if (pomdp->start[hidden] > 0) {
            state_number(writer, (State){pomdp->start_block, hidden, 0});
            g_array_append_val(start, pomdp->start[hidden]);
        }
    }
    int most = MIN(MOST_ROWS / (int)writer->actions->len, WSC_MAX_POMDP_STATES);
    for (int number = END + 1; number < wsc_interner_count(writer->states); number++) {
        if (wsc_interner_count(writer->states) > most ||
            writer->body->len > WSC_MAX_POMDP_BYTES / 2)
            return wsc_error(diags, (WscPlace){scenario->path, 0, 0},
                             "the model is too large for a .pomdp file, which may have %d states "
                             "with this many services",
                             most);
        write_state(writer, number);
    }
    write_head(writer, discount, start, out);
    g_string_append_len(out, writer->body->str, (gssize)writer->body->len);
    return wsc_scenario_pomdp_whole(writer->source, diags);
}

bool wsc_export_pomdp(const WscExport *export, GString *out, WscDiags *diags) {
    /* Without hidden variables, each block has one state. */
    WscModel model = *export->model;
    g_autoptr(WscHidden) nothing_hidden = model.hidden ? NULL : wsc_hidden_new(&model, diags);
    model.hidden = model.hidden ? model.hidden : nothing_hidden;
    g_autoptr(WscPosition) from = wsc_position_new(&model);
    g_autoptr(WscScenarioPomdp) source = wsc_scenario_pomdp_new(export->odds, from, NULL, diags);
    g_autoptr(WscInterner) states = wsc_interner_new();
    g_autoptr(WscNames) names = wsc_names_new();
    g_autoptr(GPtrArray) actions = g_ptr_array_new();
    g_autoptr(GPtrArray) observations = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) body = g_string_new(NULL);
    Writer writer = {model.scenario, source, states, names, actions, observations, numbers, body};
    return source && write_model(&writer, from, export->discount, out, diags);
}

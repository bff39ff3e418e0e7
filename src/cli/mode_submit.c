/* wscrun --submit: queues runs for workers. */
#include "cli/batch_file.h"
#include "cli/modes.h"
#include "run/identity.h"

#include <inttypes.h>
#include <stdio.h>

enum { ROWS_IN_A_COMMIT = 2000 };

typedef struct {
    int line;
    const char *id, *problem;
} Row;

typedef struct {
    CliSession *session;
    CliBatchFile *file; /* NULL for one run */
    GArray *rows, *submissions;
    GStringChunk *texts;
    int64_t added, known, invalid;
} Queue;

static const char *keep(Queue *queue, const char *text) {
    return text ? g_string_chunk_insert(queue->texts, text) : NULL;
}

static void add(Queue *queue, const WscBatchRow *entry) {
    Row row = {entry->line, keep(queue, entry->id), keep(queue, entry->problem)};
    g_array_append_val(queue->rows, row);
    if (entry->problem)
        return;
    g_autofree char *inputs = wsc_stored_inputs(queue->session->setup->scenario, entry->inputs);
    WscSubmission submission = {.id = row.id, .inputs = keep(queue, inputs)};
    g_array_append_val(queue->submissions, submission);
}

static void refuse(Queue *queue, const Row *row, const char *problem) {
    g_autofree char *line = wsc_refusal_line(
        &(WscResult){.id = row->id, .status = WSC_STATUS_INVALID, .problem = problem});
    queue->invalid++;
    if (!queue->file) {
        puts(line);
        wsc_error(queue->session->call->diags, WSC_NOWHERE, "%s", problem);
        return;
    }
    g_autofree char *numbered = wsc_numbered_line(line, row->line);
    puts(numbered);
    cli_batch_file_refuse(queue->file, row->line, problem);
}

static void report(Queue *queue, const WscSubmission *submission, const Row *row) {
    if (submission->verdict == WSC_RUN_OTHER_INPUTS) {
        g_autofree char *problem =
            g_strdup_printf("the id '%s' belongs to a run with other inputs", row->id);
        refuse(queue, row, problem);
        return;
    }
    bool is_new = submission->verdict == WSC_RUN_NEW;
    g_autofree char *line = wsc_pending_line(row->id, is_new ? "queued" : "known");
    puts(line);
    queue->added += is_new;
    queue->known += !is_new;
}

static bool commit(Queue *queue) {
    const CliSetup *setup = queue->session->setup;
    WscSubmission *submission = (WscSubmission *)queue->submissions->data;
    if (queue->submissions->len &&
        !wsc_store_submit(setup->store, setup->scenario->digest, submission,
                          queue->submissions->len, queue->session->call->diags))
        return false;
    for (size_t i = 0; i < queue->rows->len; i++) {
        const Row *row = &g_array_index(queue->rows, Row, i);
        if (row->problem)
            refuse(queue, row, row->problem);
        else
            report(queue, submission++, row);
    }
    fflush(stdout);
    g_array_set_size(queue->rows, 0);
    g_array_set_size(queue->submissions, 0);
    g_string_chunk_clear(queue->texts);
    return true;
}

/* What a slow pipe has given so far is queued before waiting for more. */
static bool submit_rows(Queue *queue) {
    for (;;) {
        WscBatchRow entry;
        WscRowsStatus status = wsc_intake_next(queue->file->intake, !queue->rows->len, &entry,
                                               queue->session->call->diags);
        if (status == WSC_ROWS_ROW)
            add(queue, &entry);
        if ((status != WSC_ROWS_ROW || queue->rows->len == ROWS_IN_A_COMMIT) && !commit(queue))
            return false;
        if (status == WSC_ROWS_END || status == WSC_ROWS_BROKEN)
            return status == WSC_ROWS_END;
    }
}

static bool open_store(CliSession *session) {
    CliSetup *setup = session->setup;
    WscDiags *diags = session->call->diags;
    for (int i = 0; i < setup->scenario->input_count; i++) {
        const WscInput *input = &setup->scenario->inputs[i];
        if (input->secret) {
            wsc_error(diags, input->place,
                      "a secret input is never stored, so it cannot be queued");
            wsc_hint(diags, "give workers '%s' as an env value, or leave out --submit",
                     input->name);
        }
    }
    if (wsc_diags_errors(diags))
        return false;
    setup->store = cli_open_store(session->call, setup->scenario, WSC_STORE_CREATE);
    return setup->store && (wsc_store_lasts(setup->store) ||
                            wsc_error(diags, WSC_NOWHERE, "--submit needs a store that lasts"));
}

static bool submit_batch(Queue *queue) {
    g_auto(CliBatchFile) file = cli_batch_file(queue->session);
    queue->file = &file;
    bool submitted = open_store(queue->session) && submit_rows(queue);
    queue->file = NULL;
    return submitted;
}

static bool submit_one(Queue *queue) {
    g_autofree char *id = NULL;
    g_autoptr(json_object) inputs = cli_session_one_run(queue->session, &id, NULL);
    if (!open_store(queue->session))
        return false;
    WscRandom random = wsc_random_seeded(wsc_random_fresh_seed());
    if (!id)
        id = wsc_fresh_id(&random);
    add(queue, &(WscBatchRow){.id = id, .inputs = inputs});
    return commit(queue);
}

int cli_submit(CliSession *session) {
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
    g_autoptr(GArray) submissions = g_array_new(false, false, sizeof(WscSubmission));
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
    Queue queue = {.session = session, .rows = rows, .submissions = submissions, .texts = texts};
    if (!(cli_given(session->call, "batch") ? submit_batch(&queue) : submit_one(&queue)))
        return CLI_BAD_INPUT;
    if (!cli_given(session->call, "quiet"))
        cli_console_say(&session->console,
                        "%" PRId64 " queued, %" PRId64 " known already, %" PRId64 " invalid",
                        queue.added, queue.known, queue.invalid);
    return queue.invalid ? CLI_BAD_INPUT : CLI_DONE;
}

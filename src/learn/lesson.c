#include "learn/lesson.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *const kind_names[] = {"call", "idle", "inferred", "told", "value"};

static void append_call(GString *log, const WscLesson *lesson) {
    wsc_json_append_number(log, ",\"at\":", lesson->at);
    wsc_json_append_number(log, ",\"latency\":", lesson->latency);
    wsc_json_append_number(log, ",\"billed\":", lesson->billed);
    if (lesson->opens_run)
        g_string_append(log, ",\"opens_run\":true");
    if (lesson->repeats_error)
        g_string_append(log, ",\"repeats_error\":true");
}

void wsc_lesson_append(GString *log, const WscLesson *lesson) {
    wsc_json_append_number(log, "{\"v\":", WSC_EXPERIENCE_VERSION);
    wsc_json_append_text(log, ",\"kind\":", kind_names[lesson->kind]);
    wsc_json_append_text(log, ",\"service\":", lesson->service);
    wsc_json_append_text(log, ",\"outcome\":", lesson->outcome);
    if (lesson->answer_count > 1) {
        for (int i = 0; i < lesson->answer_count; i++)
            wsc_json_append_text(log, i ? "," : ",\"answers\":[", lesson->answers[i]);
        g_string_append_c(log, ']');
    }
    wsc_json_append_text(log, ",\"odds\":", lesson->odds_key);
    wsc_json_append_text(log, ",\"availability\":", lesson->availability_key);
    if (lesson->context && *lesson->context)
        wsc_json_append_text(log, ",\"context\":", lesson->context);
    wsc_json_append_text(log, ",\"run\":", lesson->run);
    if (lesson->kind == WSC_LESSON_CALL)
        append_call(log, lesson);
    else if (lesson->kind != WSC_LESSON_IDLE_RUN)
        wsc_json_append_number(log, ",\"amount\":", lesson->amount);
    if (lesson->kind == WSC_LESSON_VALUE)
        g_string_append_printf(log, ",\"state\":%" PRId64, (int64_t)lesson->state);
    g_string_append(log, "}\n");
}

char *wsc_lesson_mention(const char *run) {
    GString *mention = g_string_new(NULL);
    wsc_json_append_text(mention, ",\"run\":", run);
    return g_string_free(mention, FALSE);
}

bool wsc_stored_damage(WscDiags *diags) {
    wsc_fail(diags, "the experience in the store is damaged");
    return wsc_hint(diags, "'wsc model SCENARIO --reset' forgets it");
}

json_object *wsc_stored_object(const char *text, size_t length, WscDiags *diags) {
    g_autoptr(json_object) object = NULL;
    int version = 0;
    if (wsc_json_parse(text, length, &object, NULL))
        version = json_object_get_int(json_object_object_get(object, "v"));
    if (version == WSC_EXPERIENCE_VERSION)
        return g_steal_pointer(&object);
    if (version > WSC_EXPERIENCE_VERSION)
        wsc_fail(diags, "the experience in the store was written by a newer version of wsc");
    else
        wsc_stored_damage(diags);
    return NULL;
}

static const char *text_member(json_object *line, const char *name) {
    return json_object_get_string(json_object_object_get(line, name));
}

static double number_member(json_object *line, const char *name) {
    json_object *number = json_object_object_get(line, name);
    return number ? json_object_get_double(number) : NAN;
}

static bool read_kind(const char *name, WscLessonKind *kind) {
    for (size_t i = 0; i < G_N_ELEMENTS(kind_names); i++) {
        if (g_strcmp0(name, kind_names[i]) == 0) {
            *kind = (WscLessonKind)i;
            return true;
        }
    }
    return false;
}

static bool read_answers(json_object *line, WscLesson *lesson, GPtrArray *answers) {
    json_object *listed = json_object_object_get(line, "answers");
    g_ptr_array_set_size(answers, 0);
    if (json_object_is_type(listed, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(listed); i++)
            g_ptr_array_add(answers,
                            (char *)json_object_get_string(json_object_array_get_idx(listed, i)));
    } else if (lesson->outcome) {
        g_ptr_array_add(answers, (char *)lesson->outcome);
    }
    lesson->answer_count = (int)answers->len;
    lesson->answers = (const char *const *)answers->pdata;
    return !g_ptr_array_find(answers, NULL, NULL);
}

static bool read_lesson(json_object *line, WscLesson *lesson, GPtrArray *answers) {
    const char *context = text_member(line, "context");
    *lesson = (WscLesson){
        .service = text_member(line, "service"),
        .outcome = text_member(line, "outcome"),
        .odds_key = text_member(line, "odds"),
        .availability_key = text_member(line, "availability"),
        .context = context ? context : "",
        .at = number_member(line, "at"),
        .latency = number_member(line, "latency"),
        .billed = number_member(line, "billed"),
        .opens_run = json_object_object_get(line, "opens_run") != NULL,
        .repeats_error = json_object_object_get(line, "repeats_error") != NULL,
        .amount = number_member(line, "amount"),
        .state = (uint64_t)json_object_get_int64(json_object_object_get(line, "state")),
        .run = text_member(line, "run"),
    };
    if (!read_kind(text_member(line, "kind"), &lesson->kind))
        return false;
    return lesson->kind == WSC_LESSON_IDLE_RUN ||
           (lesson->service && read_answers(line, lesson, answers) &&
            (lesson->kind == WSC_LESSON_CALL || isfinite(lesson->amount)));
}

bool wsc_lessons_read(const char *log, size_t length, WscLessonVisitor *visit, void *data,
                      WscDiags *diags) {
    g_autoptr(GPtrArray) answers = g_ptr_array_new();
    for (size_t start = 0, end = 0; start < length; start = end + 1) {
        const char *line_end = memchr(log + start, '\n', length - start);
        end = line_end ? (size_t)(line_end - log) : length;
        g_autoptr(json_object) line = wsc_stored_object(log + start, end - start, diags);
        if (!line)
            return false;
        WscLesson lesson;
        if (!read_lesson(line, &lesson, answers))
            return wsc_stored_damage(diags);
        visit(&lesson, data);
    }
    return true;
}

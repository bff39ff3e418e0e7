/* One line of the log that experience is folded from. It is JSON, and names things in words. */
#pragma once

#include "base/diag.h"
#include "base/json.h"

/* Of lessons and snapshots. */
enum { WSC_EXPERIENCE_VERSION = 1 };

typedef enum {
    WSC_LESSON_CALL,
    WSC_LESSON_IDLE_RUN, /* a run that taught nothing else: time has still passed */
    WSC_LESSON_INFERRED, /* a share of a call, for a hidden situation that it may have met */
    WSC_LESSON_TOLD,     /* the same once the truth is known: it replaces an inferred share */
    WSC_LESSON_VALUE,    /* a change in SARSA's table */
} WscLessonKind;

typedef struct {
    WscLessonKind kind;
    const char *service;
    const char *outcome; /* NULL where the call got no answer */
    int answer_count;    /* the outcome's parts, one for each group */
    const char *const *answers;
    /* The distributions that it counts in, as WscSituation names them; NULL for none. */
    const char *odds_key, *availability_key;
    const char *context;    /* the values of learn_by, or "" */
    double at;              /* NAN for a past call of unknown date, which says nothing of change */
    double latency, billed; /* or NAN */
    bool opens_run;
    bool repeats_error; /* the service has failed this run before */
    double amount;      /* the share, or the change */
    uint64_t state;     /* of a value */
    const char *run;    /* whose truth was told, or NULL */
} WscLesson;

void wsc_lesson_append(GString *log, const WscLesson *lesson);

/* The text that is in the log if, and only if, a lesson names that run. The caller frees it. */
char *wsc_lesson_mention(const char *run);

typedef void WscLessonVisitor(const WscLesson *lesson, void *data);
/* Visits the lesson on each line. False after a failure. */
bool wsc_lessons_read(const char *log, size_t length, WscLessonVisitor *visit, void *data,
                      WscDiags *diags);

/* The object in a line of the log or in a snapshot, if this version of wsc can read it. NULL after
 * a failure. */
json_object *wsc_stored_object(const char *text, size_t length, WscDiags *diags);
/* Reports stored experience that makes no sense. Returns false. */
bool wsc_stored_damage(WscDiags *diags);

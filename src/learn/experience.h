/* What past calls have taught. It is a fold over a log of lessons: the store keeps the log and a
 * snapshot of the fold, both as text that only this module reads. Lessons name services and
 * outcomes, so they survive edits of the scenario. */
#pragma once

#include "learn/lesson.h"
#include "model/model.h"

typedef struct WscExperience WscExperience;

WscExperience *wsc_experience_new(const WscScenario *scenario);
void wsc_experience_free(WscExperience *experience);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscExperience, wsc_experience_free)

/* Folds in one lesson, and appends its line to log unless that is NULL. */
void wsc_experience_learn(WscExperience *experience, const WscLesson *lesson, GString *log);
/* Folds in lessons, one on each line. */
bool wsc_experience_absorb(WscExperience *experience, const char *lessons, size_t length,
                           WscDiags *diags);

/* Makes one hold what the other does. */
void wsc_experience_assign(WscExperience *to, const WscExperience *from);

/* All of it, also what concerns services that the scenario has lost. The caller frees it. */
char *wsc_experience_snapshot(const WscExperience *experience);
/* Replaces what it holds; an empty snapshot leaves it empty. */
bool wsc_experience_restore(WscExperience *experience, const char *snapshot, size_t length,
                            WscDiags *diags);

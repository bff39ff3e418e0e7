/* The tables of a .pomdp file while it is read. A later statement overrides an earlier one, and
 * a wildcard takes no more room than it must. */
#pragma once

#include "model/pomdp_file.h"
#include "model/pomdp_words.h"

/* Files round their figures, so a sum this near to 1 is scaled to 1. */
#define WSC_POMDP_SUM_TOLERANCE 0.005

/* T or O. Each row is a chain of changes, the latest first; rows may share their chains. */
typedef struct {
    const char *letter;
    const WscMembers *actions, *states, *columns;
    GArray *changes;
    int32_t *latest;      /* for each row; 0 is no change */
    uint32_t *written_at; /* for each row, where the file last speaks of it */
} WscChanceTable;

void wsc_chance_table_open(WscChanceTable *table);
void wsc_chance_table_clear(WscChanceTable *table);
/* Returns a chain with one more change. The column may be WSC_ANY. */
int32_t wsc_chance_table_extend(WscChanceTable *table, int32_t chain, int column, double value);
/* In these two, action and state may be WSC_ANY. */
void wsc_chance_table_set_rows(WscChanceTable *table, int action, int state, int32_t chain,
                               uint32_t at);
void wsc_chance_table_set_cells(WscChanceTable *table, int action, int state, WscCell cell,
                                uint32_t at);
/* False after an error. */
bool wsc_chance_table_finish(const WscChanceTable *table, const WscWords *words,
                             WscSparseRows *rows);

/* R, by action, state, next state and observation. */
enum { WSC_REWARD_KEYS = 4 };

typedef struct {
    WscArena *arena;
    GHashTable *entries;
    uint32_t count;
    uint32_t patterns; /* a bit for each arrangement of wildcards that occurs */
} WscRewardTable;

WscRewardTable wsc_reward_table_new(void);
void wsc_reward_table_clear(WscRewardTable *table);
void wsc_reward_table_set(WscRewardTable *table, const int keys[WSC_REWARD_KEYS], double value);
/* The file's rows must be finished. */
double wsc_reward_table_expect(const WscRewardTable *table, const WscPomdpFile *file, int action,
                               int state);

/* A BPEL process while it is written. These functions hide all that differs between BPEL4WS 1.1
 * and WS-BPEL 2.0 in a process, and keep to what engines have in common. */
#pragma once

#include "base/arena.h"
#include "export/markup.h"
#include "export/names.h"

typedef enum { WSC_BPEL4WS, WSC_WSBPEL } WscBpelVersion;

typedef struct {
    WscBpelVersion version;
    WscArena *arena;
    xmlNode *root, *links, *variables;
    xmlNode *body;  /* the main sequence */
    xmlNode *setup; /* the assign that gives variables their first values */
    WscNames *activities;
    GHashTable *declared;
    int size;             /* activities, with each copy and each branch */
    size_t longest;       /* of its expressions */
    const char *obstacle; /* the first thing that BPEL could not say; the draft is then no use */
} WscDraft;

/* A variable of text, a message's part, or an element below the part's own. */
typedef struct {
    const char *variable, *part;
    const char *root, *path;
} WscSlot;

#define WSC_TEXT_SLOT(name) ((WscSlot){name, NULL, NULL, NULL})

/* A process that starts when the partner link `client` calls `run`, into the variable `run`. */
WscDraft *wsc_draft_new(WscBpelVersion version, const char *name, const char *namespace);
void wsc_draft_free(WscDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WscDraft, wsc_draft_free)

/* Whether Virtuoso, the engine with the least room, can deploy it. */
bool wsc_draft_is_small(const WscDraft *draft);

/* Replies with the variable `result`, and appends the process to out. */
void wsc_draft_finish(WscDraft *draft, GString *out);

/* Notes an obstacle. Returns an expression that can stand in for the missing one. */
const char *wsc_draft_obstruct(WscDraft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A WSDL whose names the process uses, under a prefix. */
void wsc_draft_import(WscDraft *draft, const char *prefix, const char *namespace, const char *file);
/* The link has the type PREFIX:Link, and the partner the role `service`. */
void wsc_draft_partner(WscDraft *draft, const char *link, const char *prefix);

/* Declaring a variable again does nothing. initial is an expression. */
void wsc_draft_message(WscDraft *draft, const char *variable, const char *type);
WscSlot wsc_draft_variable(WscDraft *draft, const char *name, const char *initial);

/* Expressions: a slot's node, its text, and whether that is a word without quotes. */
const char *wsc_draft_node(WscDraft *draft, WscSlot slot);
const char *wsc_draft_read(WscDraft *draft, WscSlot slot);
const char *wsc_draft_is(WscDraft *draft, WscSlot slot, const char *word);

/* Activities. Each is appended to parent, and made distinct from name, which may be NULL. */
xmlNode *wsc_draft_activity(WscDraft *draft, xmlNode *parent, const char *kind, const char *name);
/* Returns the loop's sequence. */
xmlNode *wsc_draft_while(WscDraft *draft, xmlNode *parent, const char *name, const char *condition);
/* Returns the scope's sequence. on_fault is where the one activity that handles any fault goes. */
xmlNode *wsc_draft_try(WscDraft *draft, xmlNode *parent, const char *name, xmlNode **on_fault);
void wsc_draft_wait(WscDraft *draft, xmlNode *parent, const char *name, double seconds);

typedef struct {
    const char *link, *port_type, *operation, *input, *output;
} WscInvocation;

void wsc_draft_invoke(WscDraft *draft, xmlNode *parent, const char *name, WscInvocation invocation);

/* A switch, or an if. */
xmlNode *wsc_draft_choice(WscDraft *draft, xmlNode *parent, const char *name);
/* Returns where the branch's one activity goes, before the next branch is added. A NULL condition
 * takes all other cases. */
xmlNode *wsc_draft_branch(WscDraft *draft, xmlNode *choice, const char *condition);
/* A choice of one branch. */
xmlNode *wsc_draft_if(WscDraft *draft, xmlNode *parent, const char *name, const char *condition);

/* Copies, for an assign. */
void wsc_draft_set(WscDraft *draft, xmlNode *assign, WscSlot to, const char *expression);
void wsc_draft_set_word(WscDraft *draft, xmlNode *assign, WscSlot to, const char *word);
void wsc_draft_count_down(WscDraft *draft, xmlNode *assign, WscSlot counter);
/* Copies an element's content. Unlike an expression, this keeps any character on every engine. */
void wsc_draft_copy(WscDraft *draft, xmlNode *assign, WscSlot to, WscSlot from);
/* Returns where the literal's one element goes. */
xmlNode *wsc_draft_literal(WscDraft *draft, xmlNode *assign, WscSlot to);

/* The store in a file: opening it, its tables, and running statements. */
#include "store/sqlite.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const char other_file_hint[] = "name another file with --store";

static void fail(WscSqlite *lite, int code) {
    WscSql *sql = &lite->sql;
    int cause = sqlite3_system_errno(lite->db);
    switch (code & 0xff) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
    case SQLITE_PROTOCOL:
        wsc_sql_fail(sql, WSC_SQL_AWAY, "end that process's transaction, then run this again",
                     "is locked by another process");
        break;
    case SQLITE_FULL:
        wsc_sql_fail(sql, WSC_SQL_BROKEN, "make room, then run this again: it goes on from here",
                     "cannot be written: the disk is full");
        break;
    case SQLITE_READONLY:
        wsc_sql_fail(sql, WSC_SQL_BROKEN, other_file_hint,
                     "cannot be used: it or its folder is read-only");
        break;
    case SQLITE_NOTADB:
        wsc_sql_fail(sql, WSC_SQL_BROKEN, other_file_hint, "is not a wsc store");
        break;
    case SQLITE_CORRUPT:
        wsc_sql_fail(sql, WSC_SQL_BROKEN, "restore it from a back-up", "is damaged");
        break;
    case SQLITE_CANTOPEN:
        wsc_sql_fail(sql, WSC_SQL_BROKEN, other_file_hint, "cannot be opened: %s",
                     cause ? g_strerror(cause) : sqlite3_errmsg(lite->db));
        break;
    case SQLITE_IOERR:
        wsc_sql_fail(sql, WSC_SQL_BROKEN, "see whether the disk is full or failing",
                     "cannot be read or written: %s",
                     cause ? g_strerror(cause) : sqlite3_errmsg(lite->db));
        break;
    default:
        wsc_sql_fail(sql, WSC_SQL_BROKEN, NULL, "failed: %s", sqlite3_errmsg(lite->db));
    }
}

static sqlite3_stmt *prepared(WscSqlite *lite, const char *text) {
    sqlite3_stmt *statement = g_hash_table_lookup(lite->statements, text);
    if (statement)
        return statement;
    int code = sqlite3_prepare_v2(lite->db, text, -1, &statement, NULL);
    if (code == SQLITE_OK)
        g_hash_table_insert(lite->statements, (void *)text, statement);
    else
        fail(lite, code);
    return statement;
}

static int bind_values(sqlite3_stmt *statement, const WscSqlValue *values) {
    int code = SQLITE_OK;
    /* To SQLite, $2 is a name: it numbers them as they first appear. */
    for (int i = sqlite3_bind_parameter_count(statement); i > 0 && code == SQLITE_OK; i--) {
        WscSqlValue value = values[strtol(sqlite3_bind_parameter_name(statement, i) + 1, NULL, 10)];
        code = value.type == WSC_SQL_INTEGER
                   ? sqlite3_bind_int64(statement, i, value.integer)
                   : sqlite3_bind_text(statement, i, value.text, -1, SQLITE_STATIC);
    }
    return code;
}

static void visit_row(sqlite3_stmt *statement, const WscStatement *posted) {
    const char *row[WSC_SQL_MAX_COLUMNS];
    for (int i = 0; i < sqlite3_column_count(statement); i++)
        row[i] = (const char *)sqlite3_column_text(statement, i);
    posted->visit(posted->data, row);
}

static void post(WscSql *sql, const WscStatement *posted) {
    WscSqlite *lite = (WscSqlite *)sql;
    sqlite3_stmt *statement = prepared(lite, posted->text);
    if (!statement)
        return;
    int code = bind_values(statement, posted->values);
    if (code == SQLITE_OK)
        while ((code = sqlite3_step(statement)) == SQLITE_ROW)
            if (posted->visit)
                visit_row(statement, posted);
    if (code != SQLITE_DONE)
        fail(lite, code);
    else if (posted->changed)
        *posted->changed = sqlite3_changes(lite->db);
    sqlite3_reset(statement);
}

/* For what is not worth keeping prepared, and for pragmas, which act as they are prepared. */
static void execute(WscSqlite *lite, const char *text) {
    int code = lite->sql.fault ? SQLITE_OK : sqlite3_exec(lite->db, text, NULL, NULL, NULL);
    if (code != SQLITE_OK)
        fail(lite, code);
}

void wsc_sqlite_sync_commits(WscSqlite *lite, bool syncing) {
    if (!lite->lasts || syncing == lite->syncing)
        return;
    execute(lite, syncing ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    if (!lite->sql.fault)
        lite->syncing = syncing;
}

/* SQLite's own handler sleeps so long that a busy neighbour would keep the lock for good. */
static int await_lock(void *data, int attempts) {
    WscSqlite *lite = data;
    if (attempts == 0)
        lite->lock_since = wsc_clock();
    g_usleep(attempts < 500 ? 100 : 2000);
    return wsc_clock() - lite->lock_since < lite->lock_wait;
}

typedef struct {
    int64_t application, version, tables;
} Header;

static void keep_header(void *data, const char *const *row) {
    *(Header *)data =
        (Header){wsc_sql_integer(row[0]), wsc_sql_integer(row[1]), wsc_sql_integer(row[2])};
}

static int64_t format(WscSql *sql) {
    if (!((WscSqlite *)sql)->lasts)
        return 0;
    Header header = {0};
    wsc_sql_read(sql, keep_header, &header,
                 "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
                 " FROM pragma_application_id, pragma_user_version");
    if (header.application != WSC_APPLICATION_ID && (header.application || header.tables))
        wsc_sql_fail(sql, WSC_SQL_BROKEN, other_file_hint, "is another program's database");
    return header.version;
}

/* Two processes that make this change at once are refused without the busy handler's being asked.
 */
static void use_write_ahead_log(WscSqlite *lite) {
    double deadline = wsc_clock() + lite->lock_wait;
    for (;;) {
        execute(lite, "PRAGMA journal_mode = WAL");
        if (lite->sql.fault != WSC_SQL_AWAY || wsc_clock() > deadline)
            return;
        wsc_sql_abandon(&lite->sql);
        g_usleep(1000);
    }
}

static void upgrade(WscSql *sql) {
    static const char *const tables[] = {
        WSC_TABLES("INTEGER PRIMARY KEY", "INTEGER PRIMARY KEY AUTOINCREMENT", "text"),
        ("PRAGMA application_id = " G_STRINGIFY(WSC_APPLICATION_ID)),
        "PRAGMA user_version = 1",
    };
    WscSqlite *lite = (WscSqlite *)sql;
    if (lite->lasts)
        use_write_ahead_log(lite);
    wsc_sql_begin_writing(sql);
    if (format(sql) == 0)
        for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
            execute(lite, tables[i]);
}

static void close_database(WscSql *sql) {
    WscSqlite *lite = (WscSqlite *)sql;
    g_hash_table_unref(lite->statements);
    sqlite3_close(lite->db);
}

static const WscDialect dialect = {
    .post = post,
    .close = close_database,
    .begin_reading = "BEGIN",
    .begin_writing = "BEGIN IMMEDIATE",
    .format = format,
    .upgrade = upgrade,
    .attach = wsc_sqlite_attach,
    .detach = wsc_sqlite_detach,
    .start = wsc_sqlite_start,
    .finish = wsc_sqlite_finish,
    .write_runs = wsc_sqlite_write_runs,
    .claim_runs = wsc_sqlite_claim_runs,
    .take_runs = wsc_sqlite_take_runs,
    .dismiss_silent = wsc_sqlite_dismiss_silent,
    .keep_snapshot = WSC_KEEP_SNAPSHOT("$1"),
};

static void tell_time(sqlite3_context *context, int count G_GNUC_UNUSED,
                      sqlite3_value **arguments G_GNUC_UNUSED) {
    sqlite3_result_int64(context, g_get_real_time());
}

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

/* SQLite would let everyone read it. Its side files take the mode of this one. */
static void create_private_file(WscSql *sql, const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0)
        close(file);
    else if (errno != EEXIST)
        wsc_sql_fail(sql, WSC_SQL_BROKEN, "name another file with --store, or write --store none",
                     "cannot be made: %s", g_strerror(errno));
}

/* A longer log lets a page of the index of ids take more changes before it is written back. But a
 * commit that lengthens the log's file is slow to sync, so the log grows little by little. */
static int checkpoint_when_due(void *data, sqlite3 *db, const char *name, int pages) {
    enum { FIRST_PAGES = 1000, STEP_PAGES = 100, MOST_PAGES = 16000 };
    WscSqlite *lite = data;
    if (pages >= MIN(FIRST_PAGES + STEP_PAGES * lite->checkpoints, MOST_PAGES)) {
        sqlite3_wal_checkpoint(db, name);
        lite->checkpoints++;
    }
    return SQLITE_OK;
}

static void open_database(WscSqlite *lite, const char *path) {
    /* A relative path could read as one of SQLite's special names. An empty one gives a temporary
     * database, which spills to disk when it grows. */
    g_autofree char *file =
        g_strconcat(path && !g_path_is_absolute(path) ? "./" : "", path ? path : "", NULL);
    /* Its count of memory takes a lock for each allocation. Only the first call has an effect. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    int code = sqlite3_open_v2(file, &lite->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    if (code != SQLITE_OK) {
        fail(lite, code);
        return;
    }
    sqlite3_busy_handler(lite->db, await_lock, lite);
    sqlite3_wal_hook(lite->db, checkpoint_when_due, lite);
    sqlite3_create_function(lite->db, "wsc_now", 0, SQLITE_UTF8, NULL, tell_time, NULL, NULL);
    execute(lite, "PRAGMA cache_size = -8192");
    if (!path)
        execute(lite, "PRAGMA journal_mode = MEMORY");
    wsc_sqlite_sync_commits(lite, true);
}

WscSql *wsc_sqlite_open(const char *path, bool create, WscDiags *diags) {
    WscSqlite *lite = g_new0(WscSqlite, 1);
    WscSql *sql = &lite->sql;
    sql->dialect = &dialect;
    sql->name = g_strdup(path ? path : "none");
    lite->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    lite->lasts = path != NULL;
    lite->lock_wait = WSC_SQLITE_LOCK_WAIT;
    if (path && create)
        create_private_file(sql, path);
    if (!sql->fault)
        open_database(lite, path);
    if (wsc_sql_end(sql, diags))
        return sql;
    wsc_sql_close(sql);
    return NULL;
}

#include "config.h"

#include "store/tables.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

static WscSql *open_postgres(const char *url, bool writing, WscDiags *diags) {
#ifdef HAVE_POSTGRESQL
    return wsc_postgres_open(url, writing, diags);
#else
    (void)url;
    (void)writing;
    wsc_error(diags, WSC_NOWHERE, "this wsc was built without PostgreSQL");
    wsc_hint(diags, "install libpq's development files, then configure and build again");
    return NULL;
#endif
}

static bool is_missing(const char *path) {
    struct stat status;
    return stat(path, &status) != 0 && errno == ENOENT;
}

static bool connect_to(WscStore *store, const char *location, WscDiags *diags) {
    bool create = store->access == WSC_STORE_CREATE;
    if (g_str_has_prefix(location, "postgresql://") || g_str_has_prefix(location, "postgres://")) {
        store->sql = open_postgres(location, store->access != WSC_STORE_READ, diags);
    } else if (!*location || strstr(location, ":/") || strstr(location, "password=") ||
               strstr(location, "dbname=")) {
        /* It may hold a password, so it is neither shown nor made into a file's name. */
        wsc_error(diags, WSC_NOWHERE, "the store is neither a path nor a PostgreSQL URL");
        wsc_hint(diags, "write a path, postgresql://USER@HOST/DATABASE, or none");
    } else if (g_str_equal(location, "none") || (!create && is_missing(location))) {
        store->name = g_strdup(location);
        store->sql = wsc_sqlite_open(NULL, true, diags);
        return store->sql;
    } else {
        store->sql = wsc_sqlite_open(location, create, diags);
    }
    if (!store->sql)
        return false;
    store->name = g_strdup(store->sql->name);
    store->lasts = true;
    return true;
}

static bool prepare_tables(WscStore *store, WscDiags *diags) {
    WscSql *sql = store->sql;
    int64_t format = sql->dialect->format(sql);
    if (format > WSC_STORE_FORMAT)
        wsc_sql_fail(sql, WSC_SQL_BROKEN, "use the newer wsc that wrote it",
                     "has format %" PRId64 ", and this wsc reads up to format %d", format,
                     WSC_STORE_FORMAT);
    if (!wsc_sql_end(sql, diags))
        return false;
    if (format == WSC_STORE_FORMAT)
        return true;
    if (format == 0 && store->lasts && store->access != WSC_STORE_CREATE) {
        wsc_sql_close(sql);
        store->lasts = false;
        store->sql = sql = wsc_sqlite_open(NULL, true, diags);
        if (!sql)
            return false;
    }
    sql->dialect->upgrade(sql);
    return wsc_sql_end(sql, diags);
}

static void look_up_scenario(WscStore *store) {
    wsc_sql_read(store->sql, wsc_sql_keep_integer, &store->scenario,
                 "SELECT key FROM wsc_scenarios WHERE name = $1", WSC_TEXT(store->scenario_name));
}

static bool find_scenario(WscStore *store, WscDiags *diags) {
    look_up_scenario(store);
    if (wsc_sql_wait(store->sql) && !store->scenario &&
        (store->access != WSC_STORE_READ || !store->lasts)) {
        wsc_sql_do(store->sql,
                   "INSERT INTO wsc_scenarios (name) VALUES ($1) ON CONFLICT DO NOTHING",
                   WSC_TEXT(store->scenario_name));
        look_up_scenario(store);
    }
    return wsc_sql_end(store->sql, diags);
}

WscStore *wsc_store_open(const char *location, const char *scenario, WscStoreAccess access,
                         WscDiags *diags) {
    g_autoptr(WscStore) store = g_new0(WscStore, 1);
    store->access = access;
    store->scenario_name = g_utf8_make_valid(scenario, -1);
    if (!connect_to(store, location, diags) || !prepare_tables(store, diags) ||
        !find_scenario(store, diags))
        return NULL;
    return g_steal_pointer(&store);
}

void wsc_store_close(WscStore *store) {
    if (!store)
        return;
    wsc_sql_close(store->sql);
    g_free(store->name);
    g_free(store->scenario_name);
    g_free(store);
}

const char *wsc_store_name(const WscStore *store) {
    return store->name;
}

bool wsc_store_lasts(const WscStore *store) {
    return store->lasts;
}

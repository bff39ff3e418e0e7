#include "store/sql.h"

void wsc_sql_close(WscSql *sql) {
    if (!sql)
        return;
    sql->dialect->close(sql);
    g_free(sql->name);
    g_free(sql->problem);
    g_free(sql);
}

void wsc_sql_post(WscSql *sql, const WscStatement *statement) {
    if (!sql->fault && statement->text)
        sql->dialect->post(sql, statement);
}

int64_t wsc_sql_integer(const char *column) {
    return column ? g_ascii_strtoll(column, NULL, 10) : 0;
}

void wsc_sql_keep_integer(void *data, const char *const *row) {
    *(int64_t *)data = wsc_sql_integer(row[0]);
}

bool wsc_sql_wait(WscSql *sql) {
    if (sql->dialect->wait)
        sql->dialect->wait(sql);
    return !sql->fault;
}

void wsc_sql_begin_reading(WscSql *sql) {
    sql->in_transaction = true;
    wsc_sql_do(sql, sql->dialect->begin_reading);
}

void wsc_sql_begin_writing(WscSql *sql) {
    sql->in_transaction = true;
    wsc_sql_do(sql, sql->dialect->begin_writing);
}

bool wsc_sql_end(WscSql *sql, WscDiags *diags) {
    if (sql->in_transaction)
        wsc_sql_do(sql, "COMMIT");
    if (wsc_sql_wait(sql)) {
        sql->in_transaction = false;
        return true;
    }
    wsc_sql_report(sql, diags);
    wsc_sql_abandon(sql);
    return false;
}

void wsc_sql_abandon(WscSql *sql) {
    if (sql->in_transaction) {
        /* This fails where the fault has ended the transaction already, which is as good. */
        wsc_sql_wait(sql);
        sql->fault = WSC_SQL_SOUND;
        wsc_sql_do(sql, "ROLLBACK");
        wsc_sql_wait(sql);
    }
    sql->in_transaction = false;
    sql->fault = WSC_SQL_SOUND;
}

void wsc_sql_fail(WscSql *sql, WscSqlFault fault, const char *hint, const char *format, ...) {
    if (sql->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(sql->problem);
    sql->problem = g_strdup_printf("the store %s %s", sql->name, what);
    sql->fault = fault;
    sql->hint = hint;
}

bool wsc_sql_report(const WscSql *sql, WscDiags *diags) {
    wsc_fail(diags, "%s", sql->problem);
    if (sql->hint)
        wsc_hint(diags, "%s", sql->hint);
    return false;
}

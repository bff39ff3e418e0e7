#include "../support/unit.h"

#include "base/cells.h"
#include "base/rows.h"

#include <unistd.h>

static const WscColumn columns[] = {
    {"sku", true, false}, {"unit_price", false, true}, {"id", false, false}};

static void describe(GString *seen, const WscRow *row) {
    g_string_append_printf(seen, "%d %s\n", row->place.line,
                           row->fault ? row->fault : wsc_json_text(row->fields));
}

/* Each row on a line, then the errors. */
static char *read_all(const char *text) {
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    CU_ASSERT(g_file_set_contents(path, text, -1, NULL));
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(WscRows) rows = wsc_rows_open(path, columns, G_N_ELEMENTS(columns), diags);
    unlink(path);
    GString *seen = g_string_new(NULL);
    for (WscRow row; wsc_rows_next(rows, true, &row, diags) == WSC_ROWS_ROW;)
        describe(seen, &row);
    g_autofree char *errors = wsc_diags_summary(diags);
    return g_string_free(g_string_append(seen, errors), false);
}

static void expect_rows(const char *text, const char *expected) {
    g_autofree char *seen = read_all(text);
    ASSERT_CONTAINS(seen, expected);
}

static void spreadsheets_give_the_clean_row(void) {
    const char *const files[] = {
        "sku,unit_price\n007,12.5",
        "\xef\xbb\xbfSKU ;Unit Price\r\n007;12,5\r\n;\r\n",
        "sep=|\rsku|unit_price|\r\"007\"| 12.5|\r",
        "Stock report,\n,\n# by hand\nunit_price\tnote\tsku\n\n12.5\t5\" nails\t007\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        expect_rows(files[i], "\"sku\":\"007\"");
        expect_rows(files[i], "\"unit_price\":\"12.5\"");
    }
}

static void a_bad_row_spoils_only_itself(void) {
    expect_rows("sku,id\n\"a,1\nb,2\n", "is not doubled\n3 {\"sku\":\"b\",\"id\":\"2\"}");
    expect_rows("sku,id\n\"a,1\n\"b\",2\n", "is not doubled\n3 {\"sku\":\"b\",\"id\":\"2\"}");
    expect_rows("sku,id\n\"a\n\nb\",1\nc,2,3\n",
                "2 {\"sku\":\"a\\n\\nb\",\"id\":\"1\"}\n5 the row has 3");
    expect_rows("sku\n\xe9\nb", "save the file as UTF-8\n3 {\"sku\":\"b\"}");
    expect_rows("oops\n{\"sku\":1}\n[]", "\n2 {\"sku\":1}\n3 the line is JSON, but not an object");
    expect_rows("{\"sku\":1,\"unit_prize\":2}", "did you mean 'unit_price'");
    expect_rows("sku,unit_price\nTotal,12\n", "2 the row is a total");
    g_autofree char *long_text = g_strnfill(3 * WSC_MAX_ROW_BYTES, 'x');
    g_autofree char *file = g_strdup_printf("{}\r\n%s\r\n{\"sku\":1}", long_text);
    expect_rows(file, "2 the line is longer than the limit of 1 MiB\n3 {\"sku\":1}");
}

static void ambiguous_numbers_are_not_guessed(void) {
    expect_rows("sku;unit_price\na;1.234", "2 1.234 under 'unit_price' may have");
    expect_rows("sku,unit_price\na,\"1,234\"", "2 1,234 under 'unit_price' may have");
    expect_rows("sku,unit_price\na,1.234", "\"1.234\"");
    expect_rows("sku;unit_price\n1,5;0,125", "{\"sku\":\"1,5\",\"unit_price\":\"0.125\"}");
}

static void a_useless_file_names_its_fault(void) {
    expect_rows("id,unit_price\n1,2", "the header has no column 'sku'");
    expect_rows("sku,SKU\n1,2", "two columns 'sku'");
    expect_rows("a,2\nb,3", "nor a CSV header that names 'sku'");
    expect_rows("[\n{\"sku\":1}\n]", "a JSON list");
}

static void a_slow_pipe_does_not_block(void) {
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", ends[0]);
    g_autoptr(WscDiags) diags = wsc_diags_new();
    g_autoptr(WscRows) rows = wsc_rows_open(path, columns, G_N_ELEMENTS(columns), diags);
    g_autoptr(GString) seen = g_string_new(NULL);
    WscRow row;
    for (const char *at = "Title\r\nsku\r\n\"a\r\nb\"\r\nc\r\n"; *at; at++) {
        CU_ASSERT_EQUAL(write(ends[1], at, 1), 1);
        while (wsc_rows_next(rows, false, &row, diags) == WSC_ROWS_ROW)
            describe(seen, &row);
    }
    ASSERT_TEXT(seen->str, "3 {\"sku\":\"a\\r\\nb\"}\n5 {\"sku\":\"c\"}\n");
    CU_ASSERT_EQUAL(wsc_rows_next(rows, false, &row, diags), WSC_ROWS_WAIT);
    close(ends[0]);
    close(ends[1]);
    CU_ASSERT_EQUAL(wsc_rows_next(rows, false, &row, diags), WSC_ROWS_END);
}

static void written_text_stays_text(void) {
    g_autoptr(GString) record = g_string_new(NULL);
    wsc_cells_append_text(record, "=1+1");
    wsc_cells_append_text(record, "a,\"b\"");
    wsc_cells_append_number(record, "-1.50");
    wsc_cells_end(record);
    ASSERT_TEXT(record->str, "\"'=1+1\",\"a,\"\"b\"\"\",-1.50\n");
}

const UnitTest unit_tests[] = {
    UNIT_TEST(spreadsheets_give_the_clean_row),
    UNIT_TEST(a_bad_row_spoils_only_itself),
    UNIT_TEST(ambiguous_numbers_are_not_guessed),
    UNIT_TEST(a_useless_file_names_its_fault),
    UNIT_TEST(a_slow_pipe_does_not_block),
    UNIT_TEST(written_text_stays_text),
    {0},
};

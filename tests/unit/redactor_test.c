#include "../support/unit.h"
#include "run/call/redactor.h"

#include <string.h>

#define KEY "s3/c+r\"t &ø%25\\=😀"

static char *redacted(const WscRedactor *redactor, WscRedaction redaction, const char *text) {
    char *changed = wsc_redact_text(redactor, redaction, text, &(size_t){strlen(text)});
    return changed ? changed : g_strdup(text);
}

static void assert_hidden(const char *secret, const char *text, const char *expected) {
    g_autoptr(WscRedactor) redactor = wsc_redactor_new(NULL, 4);
    wsc_redactor_add(redactor, "env.K", secret);
    g_autofree char *hidden = redacted(redactor, WSC_HIDE, text);
    ASSERT_TEXT(hidden, expected);
}

static void every_encoding_is_found(void) {
    static const char *const spellings[] = {
        KEY,
        "s3%2Fc%2Br%22t%20%26%C3%B8%2525%5C%3D%F0%9F%98%80",
        "s3/c%2br%22t+%26%c3%b8%2525%5c=%f0%9f%98%80",
        "s3%252Fc%252Br%2522t%2520%2526%25C3%25B8%252525%255C%253D%25F0%259F%2598%2580",
        "s3\\/c+r\\\"t \\u0026\\u00f8%25\\\\=\\ud83d\\ude00",
        "s3&#x2F;c+r&quot;t &amp;&#248;%25\\=😀",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autofree char *text = g_strconcat("key=", spellings[i], ".", NULL);
        assert_hidden(KEY, text, "key=${env.K}.");
    }
    assert_hidden("open-sesame", "6f70656e2d736573616d65", "${env.K}");
}

static void base64_is_found_at_any_offset(void) {
    static const char *const pairs[] = {":open-sesame", "a:open-sesame", "ab:open-sesame"};
    g_autoptr(WscRedactor) redactor = wsc_redactor_new(NULL, 4);
    wsc_redactor_add(redactor, "env.K", "open-sesame");
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autofree char *digits = g_base64_encode((const guchar *)pairs[i], strlen(pairs[i]));
        g_autofree char *hidden = redacted(redactor, WSC_HIDE, digits);
        ASSERT_CONTAINS(hidden, "${env.K}");
        CU_ASSERT(strlen(hidden) <= strlen("${env.K}") + 7);
    }
}

static void credentials_within_a_value_are_found(void) {
    assert_hidden("Bearer abcdefgh", "bad token abcdefgh", "bad token ${env.K}");
    assert_hidden("http://me:letmein@127.0.0.1/", "letmein is wrong", "${env.K} is wrong");
    assert_hidden("http://127.0.0.1/hooks/T0a1b2c3d4e5f6g7h8", "no /hooks/T0a1b2c3d4e5f6g7h8",
                  "no /hooks/${env.K}");
    assert_hidden("http://127.0.0.1/internationalization/xYzzYplughQuuxFrob?v=2&key=letmeinnow",
                  "/internationalization/xYzzYplughQuuxFrob?v=2&key=letmeinnow",
                  "/internationalization/${env.K}?v=2&key=${env.K}");
}

static void short_values_do_not_garble_text(void) {
    assert_hidden("eu", "eu neutral", "eu neutral");
    assert_hidden("test", "the latest test", "the latest ${env.K}");
}

static void sealed_values_come_back_whole(void) {
    static const char text[] =
        "{\"a\":[\"x pa/ss word y\",\"pa%2Fss%20word\",\"cGEvc3Mgd29yZA==\"],"
        "\"pin\":987654,\"trap\":\"${env.K} ${} ${\",\"pa/ss word\":1.50}";
    g_autoptr(WscRedactor) outer = wsc_redactor_new(NULL, 4);
    wsc_redactor_add(outer, "env.K", "pa/ss word");
    g_autoptr(WscRedactor) redactor = wsc_redactor_new(outer, 3);
    wsc_redactor_add(redactor, "input.pin", "987654");
    g_autoptr(json_object) value = NULL;
    wsc_json_parse(text, strlen(text), &value, NULL);
    g_autoptr(json_object) sealed = wsc_redact_json(redactor, WSC_SEAL, value);
    static const char *const secrets[] = {"word", "c3Mgd29y", "987654"};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++)
        CU_ASSERT_PTR_NULL(strstr(wsc_json_text(sealed), secrets[i]));
    g_autoptr(json_object) unsealed = wsc_redact_json(redactor, WSC_UNSEAL, sealed);
    ASSERT_TEXT(wsc_json_text(unsealed), text);
}

const UnitTest unit_tests[] = {
    UNIT_TEST(every_encoding_is_found),
    UNIT_TEST(base64_is_found_at_any_offset),
    UNIT_TEST(credentials_within_a_value_are_found),
    UNIT_TEST(short_values_do_not_garble_text),
    UNIT_TEST(sealed_values_come_back_whole),
    {0},
};

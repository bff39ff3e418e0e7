#include "import/import.h"

#include "base/file.h"
#include "import/skeleton.h"
#include "scenario/tree.h"

bool wsc_import(const WscImport *import, GString *scenario, WscDiags *diags) {
    if (strstr(import->path, "://")) {
        wsc_error(diags, WSC_NOWHERE, "a document is read from a file, not from a URL");
        return wsc_hint(diags, "save it first, with curl -o FILE URL for instance");
    }
    g_autoptr(GBytes) bytes = wsc_file_read(import->path, WSC_MAX_YAML_BYTES, diags);
    if (!bytes)
        return false;
    const char *text = g_bytes_get_data(bytes, NULL);
    bool is_xml = text[strspn(text, "\xef\xbb\xbf\xff\xfe \t\r\n")] == '<';
    if (is_xml && strcmp(import->path, "-") == 0)
        return wsc_error(diags, WSC_NOWHERE, "a WSDL must be a file, since the scenario names it");
    return is_xml ? wsc_import_wsdl(import, scenario, diags)
                  : wsc_import_openapi(import, bytes, scenario, diags);
}

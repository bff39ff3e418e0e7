#include "export/export.h"

#include "base/file.h"

#include <errno.h>

static void free_file(void *data) {
    WscPackageFile *file = data;
    g_free(file->name);
    g_string_free(file->text, TRUE);
    g_free(file);
}

GPtrArray *wsc_package_new(void) {
    return g_ptr_array_new_with_free_func(free_file);
}

GString *wsc_package_add(GPtrArray *package, const char *name) {
    WscPackageFile *file = g_new(WscPackageFile, 1);
    *file = (WscPackageFile){g_strdup(name), g_string_new(NULL)};
    g_ptr_array_add(package, file);
    return file->text;
}

bool wsc_package_write(const GPtrArray *package, const char *folder, WscDiags *diags) {
    for (guint i = 0; i < package->len; i++) {
        const WscPackageFile *file = package->pdata[i];
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (g_mkdir_with_parents(parent, 0777) != 0)
            return wsc_fail(diags, "cannot make the folder %s: %s", parent, g_strerror(errno));
        if (!wsc_file_write(path, file->text->str, file->text->len, diags))
            return false;
    }
    return true;
}

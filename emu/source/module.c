#include "emu/source/module.h"

struct module *module_new(const char *path)
{
    struct module *module = g_new0(struct module, 1);
    module->source = source_new(path);
    module->labels = g_array_new(false, false, sizeof(struct module_label));
    module->spans = g_array_new(false, false, sizeof(struct module_span));
    return module;
}

void module_free(struct module *module)
{
    g_array_unref(module->spans);
    g_array_unref(module->labels);
    omf_object_free(module->object);
    source_free(module->source);
    g_free(module);
}

/* `nasm -g` lists private labels in an object's comments of Borland's class for locals, though not
 * quite in Borland's form: each is a name, two bytes of type, a group, a segment and an offset. */
#include "emu/source/nasm/labels.h"

enum { TRANSLATOR = 0x00, LOCALS = 0xE6, TYPE_SIZE = 2 };

/* Past the end it gives 0, and `*at` still moves on. */
static unsigned take(const struct omf_comment *comment, size_t *at)
{
    return (*at)++ < comment->size ? comment->bytes[*at - 1] : 0;
}

static unsigned take_index(const struct omf_comment *comment, size_t *at)
{
    unsigned first = take(comment, at);
    return (first & 0x80 ? (first & 0x7F) << 8 | take(comment, at) : first) - 1;
}

static void add_labels(struct module *module, const struct omf_comment *comment)
{
    for (size_t at = 0; at < comment->size;) {
        const unsigned length = take(comment, &at);
        const char *name = (const char *)comment->bytes + at;
        at += length + TYPE_SIZE;
        take_index(comment, &at);
        struct module_label label = {.segment = take_index(comment, &at)};
        for (unsigned i = 0; i < (comment->wide ? 4 : 2); i++)
            label.offset |= take(comment, &at) << 8 * i;
        if (at > comment->size || label.segment >= module->object->segments->len)
            return;
        label.name = source_keep(module->source, name, length);
        if (strcmp(label.name, "start_of_program") == 0) /* as NASM renames it */
            label.name = "..start";
        g_array_append_val(module->labels, label);
    }
}

void nasm_add_labels(struct module *module)
{
    bool by_nasm = false;
    for (unsigned i = 0; i < module->object->comments->len; i++) {
        const struct omf_comment *comment =
            &g_array_index(module->object->comments, struct omf_comment, i);
        by_nasm |= comment->class == TRANSLATOR && strstr((const char *)comment->bytes, "Netwide");
        if (by_nasm && comment->class == LOCALS)
            add_labels(module, comment);
    }
}

/* The sections, names and lines of a linked program, from those of its modules. */
#include "emu/source/omf/internal.h"

struct description {
    const struct link *link;
    struct source *source;
    GHashTable *documents; /* from a file's name to the program's copy of it */
    GHashTable *owners;    /* from a name to the part that has it without a prefix */
};

static void add_sections(const struct link *link, struct source *source)
{
    for (unsigned i = 0; i < link->areas->len; i++) {
        const struct area *area = link->areas->pdata[i];
        const uint32_t start = MAX(area->address, link->lowest), end = area->address + area->size;
        struct source_section section = {
            .name = area == link->records ? SOURCE_TEST_SECTION
                                          : source_keep(source, area->segment->name, -1),
            .offset = link->file_offset + start,
            .size = end - start,
            .address = start - area_frame(area),
            .reserved = !area->has_bytes,
        };
        g_array_append_vals(source->sections, &section, start < end);
    }
}

/* ---- Lines ---- */

static const struct source_file *copy_file(const struct description *description,
                                           const struct source_file *file)
{
    struct source_document *copy = g_hash_table_lookup(description->documents, file->name);
    if (copy)
        return &copy->file;
    copy = source_add_document(description->source, file->name);
    copy->file.shipped = file->shipped;
    copy->file.compiled = file->compiled;
    description->source->compiled |= file->compiled;
    copy->listed = true;
    for (unsigned line = 1; line <= file->line_count; line++)
        source_set_line(copy, line, source_keep(description->source, file->lines[line - 1], -1));
    g_hash_table_insert(description->documents, (void *)file->name, copy);
    return &copy->file;
}

static void add_spans(const struct description *description, const struct part *part)
{
    const struct module *module = part->module;
    for (unsigned i = 0; i < module->source->files->len; i++) {
        const struct source_document *document = module->source->files->pdata[i];
        if (document->listed)
            copy_file(description, &document->file);
    }
    for (unsigned i = 0; i < module->spans->len; i++) {
        const struct module_span *own = &g_array_index(module->spans, struct module_span, i);
        const struct piece *piece = &part->pieces[own->segment];
        struct source_span span = own->span;
        const uint32_t start = MAX(piece->address + span.offset, description->link->lowest);
        const uint64_t end =
            piece->address + MIN((uint64_t)span.offset + span.size, piece->segment->size);
        /* Spans may not overlap, as those of a COMMON segment would. */
        if (!piece->area || start >= end ||
            (piece->area->segment->combine == OMF_COMMON && piece != piece->area->pieces->pdata[0]))
            continue;
        span.offset = description->link->file_offset + start;
        span.size = (uint32_t)end - start;
        span.at.file = copy_file(description, span.at.file);
        span.body.file = copy_file(description, span.body.file);
        g_array_append_val(description->source->spans, span);
    }
}

/* ---- Names ---- */

/* A private name that is taken gets its module's before it: "video@loop". */
static void add_label(const struct description *description, const struct part *part,
                      const struct module_label *label, bool shared)
{
    const struct piece *piece = &part->pieces[label->segment];
    const uint32_t address = piece->address + label->offset;
    if (piece->segment->debugging)
        return;
    g_autofree char *folded = g_ascii_strdown(label->name, -1);
    const struct definition *exported =
        g_hash_table_lookup(description->link->defined.folded, folded);
    const struct part *owner =
        exported ? exported->part : g_hash_table_lookup(description->owners, label->name);
    g_autofree char *stem = g_path_get_basename(part_path(part));
    stem[strcspn(stem, ".")] = '\0';
    bool taken = !shared && owner && owner != part && !g_str_has_prefix(label->name, "..@");
    g_autofree char *name = g_strconcat(taken ? stem : "", taken ? "@" : "", label->name, NULL);
    if (!owner)
        g_hash_table_insert(description->owners, (void *)label->name, (void *)part);
    if (piece->area && address >= description->link->lowest)
        source_add_symbol(description->source, name, SOURCE_LABEL,
                          address - area_frame(piece->area),
                          description->link->file_offset + address);
    else
        source_add_symbol(description->source, name, SOURCE_CONSTANT, label->offset, 0);
}

static void add_constant(const struct description *description, const struct part *part,
                         const char *name, uint32_t value)
{
    if (g_hash_table_contains(description->owners, name) || strcmp(name, LINK_FLAT_MARK) == 0)
        return;
    g_hash_table_insert(description->owners, (void *)name, (void *)part);
    source_add_symbol(description->source, name, SOURCE_CONSTANT, value, 0);
}

static char *key_of(const struct module_label *label)
{
    g_autofree char *folded = g_ascii_strdown(label->name, -1);
    return g_strdup_printf("%u %u %s", label->segment, label->offset, folded);
}

/* Public names come last, so that they win over private ones at the same place. */
static void add_names(const struct description *description, const struct part *part)
{
    const GArray *labels = part->module ? part->module->labels : NULL;
    const GArray *publics = part->object->publics;
    g_autoptr(GHashTable) exported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree struct module_label *spelt = g_new(struct module_label, publics->len);
    for (unsigned i = 0; i < publics->len; i++) {
        const struct omf_public *entry = ITEM(publics, public, i);
        spelt[i] = (struct module_label){entry->name, entry->segment, entry->offset};
        g_hash_table_insert(exported, key_of(&spelt[i]), &spelt[i]);
    }
    for (unsigned i = 0; labels && i < labels->len; i++) {
        const struct module_label *label = &g_array_index(labels, struct module_label, i);
        g_autofree char *key = key_of(label);
        struct module_label *entry = g_hash_table_lookup(exported, key);
        if (entry)
            *entry = *label;
        else
            add_label(description, part, label, false);
    }
    for (unsigned i = 0; i < publics->len; i++) {
        if (spelt[i].segment == OMF_NONE)
            add_constant(description, part, spelt[i].name, spelt[i].offset);
        else
            add_label(description, part, &spelt[i], !ITEM(publics, public, i)->local);
    }
}

void link_describe(const struct link *link, struct source *source)
{
    g_autoptr(GHashTable) documents = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    const struct description description = {link, source, documents, owners};
    add_sections(link, source);
    source->lacks_start = !link->starter && !link->flat;
    source->assembled = true;
    for (unsigned p = 0; p < link->parts->len; p++) {
        const struct part *part = link->parts->pdata[p];
        add_names(&description, part);
        if (part->module) {
            add_spans(&description, part);
            source->assembled &= part->module->source->assembled;
        }
    }
    for (unsigned p = 0; p < link->parts->len; p++) {
        const struct part *part = link->parts->pdata[p];
        const GArray *constants = part->module ? part->module->source->symbols : NULL;
        for (unsigned i = 0; constants && i < constants->len; i++) {
            const struct source_symbol *symbol = &g_array_index(constants, struct source_symbol, i);
            add_constant(&description, part, symbol->name, symbol->value);
        }
    }
}

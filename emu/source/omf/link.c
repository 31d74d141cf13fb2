/* Which objects take part, and what each of their external names means. */
#include "emu/source/omf/internal.h"

enum { MOST_REPORTED = 20 };

static void free_part(void *data)
{
    struct part *part = data;
    g_clear_pointer(&part->locals, g_hash_table_unref);
    g_free(part->pieces);
    g_free((void *)part->groups);
    g_free(part->definitions);
    g_free((void *)part->bound);
    g_free(part);
}

static struct names names_new(void)
{
    return (struct names){g_hash_table_new(g_str_hash, g_str_equal),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

struct link *link_new(GPtrArray *diagnostics)
{
    struct link *link = g_new(struct link, 1);
    *link = (struct link){
        .diagnostics = diagnostics,
        .all = g_ptr_array_new_with_free_func(free_part),
        .parts = g_ptr_array_new(),
        .defined = names_new(),
        .offered = names_new(),
        .own = omf_object_new(),
    };
    return link;
}

void link_free(struct link *link)
{
    g_clear_pointer(&link->areas, g_ptr_array_unref);
    g_clear_pointer(&link->groups, g_hash_table_unref);
    g_hash_table_unref(link->defined.exact);
    g_hash_table_unref(link->defined.folded);
    g_hash_table_unref(link->offered.exact);
    g_hash_table_unref(link->offered.folded);
    g_ptr_array_unref(link->parts);
    g_ptr_array_unref(link->all);
    omf_object_free(link->own);
    g_free(link);
}

/* ---- Definitions ---- */

/* Returns the earlier definition of that name, which stays, or NULL. */
static const struct definition *enter(struct names *names, struct definition *definition)
{
    const char *name = definition->entry->name;
    const struct definition *earlier = g_hash_table_lookup(names->exact, name);
    if (earlier)
        return earlier;
    char *folded = g_ascii_strdown(name, -1);
    g_hash_table_insert(names->exact, (void *)name, definition);
    g_hash_table_insert(names->folded, folded,
                        g_hash_table_contains(names->folded, folded) ? NULL : definition);
    return NULL;
}

/* MASM and TASM write names in capitals, and other translators as they were typed. */
static const struct definition *look_up(const struct link *link, const struct part *part,
                                        const struct omf_external *external)
{
    if (external->local)
        return g_hash_table_lookup(part->locals, external->name);
    const struct definition *found = g_hash_table_lookup(link->defined.exact, external->name);
    found = found ? found : g_hash_table_lookup(link->offered.exact, external->name);
    g_autofree char *folded = found ? NULL : g_ascii_strdown(external->name, -1);
    found = found ? found : g_hash_table_lookup(link->defined.folded, folded);
    return found ? found : g_hash_table_lookup(link->offered.folded, folded);
}

static struct part *add_part(struct link *link, const struct module *module,
                             const struct omf_object *object)
{
    struct part *part = g_new(struct part, 1);
    *part = (struct part){module, object,
                          .definitions = g_new(struct definition, object->publics->len)};
    for (unsigned i = 0; i < object->publics->len; i++)
        part->definitions[i] = (struct definition){part, ITEM(object->publics, public, i)};
    g_ptr_array_add(link->all, part);
    return part;
}

/* Modules that share an include file may each export its constants. */
static bool is_same_constant(const struct omf_public *a, const struct omf_public *b)
{
    return a->segment == OMF_NONE && b->segment == OMF_NONE && a->frame == b->frame &&
           a->offset == b->offset;
}

static void take(struct link *link, struct part *part)
{
    const struct omf_object *object = part->object;
    part->taken = true;
    part->locals = g_hash_table_new(g_str_hash, g_str_equal);
    part->bound = g_new0(const struct definition *, object->externals->len);
    g_ptr_array_add(link->parts, part);
    if (!link->starter && object->has_start)
        link->starter = part;
    for (unsigned i = 0; i < object->publics->len; i++) {
        struct definition *definition = &part->definitions[i];
        const struct omf_public *entry = definition->entry;
        const struct definition *earlier = entry->local ? NULL : enter(&link->defined, definition);
        if (entry->local)
            g_hash_table_insert(part->locals, (void *)entry->name, definition);
        if (earlier && !is_same_constant(earlier->entry, entry) && link->doubled++ < MOST_REPORTED)
            link_fail_doubled(link, earlier, definition);
    }
}

void link_add(struct link *link, const struct module *module)
{
    if (module->object)
        take(link, add_part(link, module, module->object));
    for (unsigned m = 0; module->members && m < module->members->len; m++) {
        struct part *part = add_part(link, module, module->members->pdata[m]);
        for (unsigned i = 0; i < part->object->publics->len; i++)
            if (!part->definitions[i].entry->local)
                enter(&link->offered, &part->definitions[i]);
    }
}

/* ---- Uses ---- */

static void take_members(struct link *link)
{
    for (unsigned p = 0; p < link->parts->len; p++) {
        const struct part *part = link->parts->pdata[p];
        for (unsigned i = 0; i < part->object->externals->len; i++) {
            const struct omf_external *external = ITEM(part->object->externals, external, i);
            const struct definition *found = look_up(link, part, external);
            if (found && !found->part->taken && external->kind == OMF_PLAIN &&
                external->fallback == OMF_NONE)
                take(link, found->part);
        }
    }
}

static const struct definition *find_taken(const struct link *link, const struct part *part,
                                           unsigned index)
{
    const struct omf_external *external = ITEM(part->object->externals, external, index);
    const struct definition *found = look_up(link, part, external);
    if (found && !found->part->taken) /* a variable that is made here hides a library's name */
        found = g_hash_table_lookup(link->defined.exact, external->name);
    if (!found && external->fallback != OMF_NONE)
        found = look_up(link, part, ITEM(part->object->externals, external, external->fallback));
    return found && found->part->taken ? found : NULL;
}

static void mark_use(bool *used, struct omf_address address)
{
    if (address.frame.method == OMF_BY_EXTERNAL)
        used[address.frame.index] = true;
    if (address.target.method == OMF_BY_EXTERNAL)
        used[address.target.index] = true;
}

/* Include files declare more than a module uses. Returns a flag for each external; g_free() it. */
static bool *find_uses(const struct omf_object *object)
{
    bool *used = g_new0(bool, object->externals->len + 1);
    for (unsigned i = 0; i < object->fixups->len; i++)
        mark_use(used, ITEM(object->fixups, fixup, i)->address);
    if (object->has_start)
        mark_use(used, object->start);
    return used;
}

GPtrArray *link_missing(struct link *link)
{
    take_members(link);
    GPtrArray *missing = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned p = 0; p < link->parts->len; p++) { /* communals count as defined */
        const GArray *externals = ((struct part *)link->parts->pdata[p])->object->externals;
        for (unsigned i = 0; i < externals->len; i++)
            if (ITEM(externals, external, i)->kind != OMF_PLAIN)
                g_hash_table_add(seen, (void *)ITEM(externals, external, i)->name);
    }
    for (unsigned p = 0; p < link->parts->len; p++) {
        const struct part *part = link->parts->pdata[p];
        g_autofree bool *used = find_uses(part->object);
        for (unsigned i = 0; i < part->object->externals->len; i++) {
            void *name = (void *)ITEM(part->object->externals, external, i)->name;
            if (used[i] && !find_taken(link, part, i) && g_hash_table_add(seen, name))
                g_ptr_array_add(missing, name);
        }
    }
    return missing;
}

bool link_has_start(const struct link *link)
{
    return link->starter != NULL;
}

/* ---- What the linker defines ---- */

/* Each is a segment of its own, which the layout combines as it does any other. */
static unsigned add_own(struct omf_object *own, const char *name, bool local,
                        struct omf_segment segment)
{
    struct omf_public entry = {name, local, segment.group, .segment = own->segments->len};
    g_array_append_val(own->publics, entry);
    g_array_append_val(own->segments, segment);
    return entry.segment;
}

/* Returns the index of its public name. A variable is as large as any module wants it. */
static unsigned add_communal(struct omf_object *own, GHashTable *made,
                             const struct omf_external *external)
{
    static const struct omf_segment near = {"c_common", "BSS", OMF_PUBLIC, .alignment = 2};
    static const struct omf_segment far = {"FAR_BSS", "FAR_BSS", OMF_PRIVATE,
                                           .alignment = OMF_PARAGRAPH, .group = OMF_NONE};
    unsigned index =
        external->local ? 0 : GPOINTER_TO_UINT(g_hash_table_lookup(made, external->name));
    if (index-- == 0)
        index = add_own(own, external->name, external->local,
                        external->kind == OMF_NEAR_COMMUNAL ? near : far);
    if (!external->local)
        g_hash_table_insert(made, (void *)external->name, GUINT_TO_POINTER(index + 1));
    struct omf_segment *segment = ITEM(own->segments, segment, index);
    segment->size = MAX(segment->size, external->size);
    return index;
}

/* Start-up code clears the memory from _edata to _end. */
static void add_bounds(struct link *link, const GPtrArray *missing)
{
    for (unsigned i = 0; i < missing->len; i++) {
        const char *name = missing->pdata[i];
        bool starts = g_ascii_strcasecmp(name, "_edata") == 0;
        if (starts || g_ascii_strcasecmp(name, "_end") == 0)
            add_own(link->own, name, false,
                    (struct omf_segment){LINK_CLASS_START, starts ? "BSS" : "STACK", OMF_PRIVATE,
                                         .alignment = 2});
    }
}

static void define_own(struct link *link)
{
    struct local_use {
        struct part *part;
        unsigned index;
    };
    g_autoptr(GPtrArray) missing = link_missing(link);
    g_autoptr(GHashTable) made = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) locals = g_array_new(false, false, sizeof(struct local_use));
    add_bounds(link, missing);
    for (unsigned p = 0; p < link->parts->len; p++) {
        struct part *part = link->parts->pdata[p];
        for (unsigned i = 0; i < part->object->externals->len; i++) {
            const struct omf_external *external = ITEM(part->object->externals, external, i);
            if (external->kind == OMF_PLAIN || find_taken(link, part, i))
                continue;
            struct local_use use = {part, add_communal(link->own, made, external)};
            g_array_append_vals(locals, &use, external->local);
        }
    }
    g_ptr_array_add(link->own->groups, "DGROUP");
    struct part *own = add_part(link, NULL, link->own);
    take(link, own);
    for (unsigned i = 0; i < locals->len; i++) {
        const struct local_use *use = &g_array_index(locals, struct local_use, i);
        struct definition *definition = &own->definitions[use->index];
        g_hash_table_insert(use->part->locals, (void *)definition->entry->name, definition);
    }
}

/* Members of libraries follow the objects, in the order in which they are stored. */
static void order_parts(struct link *link)
{
    g_ptr_array_set_size(link->parts, 0);
    for (unsigned members = false; members <= true; members++) {
        for (unsigned i = 0; i < link->all->len; i++) {
            struct part *part = link->all->pdata[i];
            if (part->taken && (part->module->members != NULL) == members)
                g_ptr_array_add(link->parts, part);
        }
    }
}

static bool bind(struct link *link)
{
    take_members(link);
    order_parts(link);
    define_own(link);
    g_autoptr(GHashTable) reported = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned p = 0; p < link->parts->len; p++) {
        const struct part *part = link->parts->pdata[p];
        g_autofree bool *used = find_uses(part->object);
        for (unsigned i = 0; i < part->object->externals->len; i++) {
            part->bound[i] = find_taken(link, part, i);
            if (!part->bound[i] && used[i] && g_hash_table_size(reported) < MOST_REPORTED &&
                g_hash_table_add(reported,
                                 (void *)ITEM(part->object->externals, external, i)->name))
                link_fail_undefined(link, part, i);
        }
    }
    return !source_first_error(link->diagnostics);
}

struct source *link_program(struct link *link, const char *path, uint16_t test_segment)
{
    g_autoptr(Source) source = source_new(path);
    if (!bind(link) || !link_lay_out(link) || !link_write(link, source, test_segment))
        return NULL;
    link_describe(link, source);
    return g_steal_pointer(&source);
}

#include "emu/target/load.h"

#include "emu/target/needs.h"

/* Modules that are linked with tests may have segments past the 64 KiB that DOS loads. */
static void load_far_segments(const struct target *target)
{
    const struct source_section *host = source_find_section(target->source, SOURCE_TEST_SECTION);
    size_t count, size = source_size(target->source);
    for (const struct source_section *section = source_sections(target->source, &count);
         host && section < host; section++) {
        if (!section->reserved && section->offset >= TARGET_SEGMENT_SIZE && section->offset < size)
            machine_write(target->machine, target_linear(target, section->offset),
                          source_bytes(target->source) + section->offset,
                          MIN(section->size, size - section->offset));
    }
}

struct machine *target_load(const struct source *source, const struct machine_config *config,
                            const struct dos_options *dos, GError **error)
{
    g_autoptr(machine_t) machine = machine_new(config);
    g_autofree char *name = g_path_get_basename(source_path(source));
    struct dos_options options = dos ? *dos : (struct dos_options){0};
    options.boot = source_format(source) == EXECUTABLE_BOOT;
    if (!machine_load(machine, &options, name, source_bytes(source), target_loaded_size(source),
                      error))
        return NULL;
    const struct target target = {.machine = machine, .source = source};
    load_far_segments(&target);
    needs_vet(&target);
    return g_steal_pointer(&machine);
}

/* The instructions DEC BP and POP DX spell MZ too. */
bool target_is_flat(const struct source *source)
{
    const struct source_span *first = source_span_at(source, 0);
    return source_format(source) != EXECUTABLE_EXE || (first && !first->data);
}

/* DOS loads a stand-in, since a fragment may belong at any address of the segment. */
struct machine *target_blank_machine(const struct machine_config *config)
{
    struct machine *machine = machine_new(config);
    machine_load(machine, NULL, "code.com", "", 1, NULL);
    machine_prepare_fragment(machine);
    return machine;
}

void target_place_fragment(struct target *target, const void *code, size_t size)
{
    target->fragment = true;
    needs_vet(target);
    machine_write(target->machine, target_linear(target, 0), code, size);
}

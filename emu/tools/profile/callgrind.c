/* The format of "Callgrind Format Specification" in Valgrind's manual, version 1. */
#include <inttypes.h>

#include "emu/tools/profile/cells.h"
#include "emu/tools/profile/formats.h"

struct writer {
    FILE *stream;
    GHashTable *files, *routines; /* the number of each name that has been written */
};

static void put_on_one_line(const char *text, FILE *stream)
{
    g_autofree char *line = g_strdelimit(g_strdup(text), "\r\n", ' ');
    fprintf(stream, " %s\n", line);
}

static void put_name(const struct writer *writer, GHashTable *numbers, const char *key,
                     const char *name)
{
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name));
    if (number) {
        fprintf(writer->stream, "%s=(%u)\n", key, number);
        return;
    }
    number = g_hash_table_size(numbers) + 1;
    g_hash_table_insert(numbers, (void *)name, GUINT_TO_POINTER(number));
    fprintf(writer->stream, "%s=(%u)", key, number);
    put_on_one_line(name, writer->stream);
}

/* Viewers open every file that is named, except this one. */
static const char *file_of(const struct profile_line *line)
{
    return line->source ? line->file : "???";
}

static void put_events(const struct profile_cost *cost, FILE *stream)
{
    fprintf(stream, " %" PRIu64 " %" PRIu64, cost->clocks, cost->instructions);
    for (int cause = 0; cause < CPU_CAUSE_COUNT; cause++)
        fprintf(stream, " %" PRIu64, cost->causes[cause]);
    fputc('\n', stream);
}

static void put_cost(const struct writer *writer, const struct profile_instruction *instruction,
                     const struct profile_cost *cost)
{
    fprintf(writer->stream, "0x%x %u", instruction->site->address, instruction->line->number);
    put_events(cost, writer->stream);
}

static void enter(const struct writer *writer, const struct profile_instruction *instruction,
                  const struct profile_instruction *previous)
{
    const char *file = file_of(instruction->line);
    if (!previous || previous->routine != instruction->routine) {
        const char *home = file_of(instruction->routine->line);
        fputc('\n', writer->stream);
        put_name(writer, writer->files, "fl", home);
        put_name(writer, writer->routines, "fn", instruction->routine->name);
        if (g_str_equal(file, home))
            return;
    } else if (g_str_equal(file, file_of(previous->line))) {
        return;
    }
    put_name(writer, writer->files, "fi", file);
}

static void put_call(const struct writer *writer, const struct profile_call *call)
{
    const struct profile_routine *callee = call->callee;
    put_name(writer, writer->files, "cfi", file_of(callee->line));
    put_name(writer, writer->routines, "cfn", callee->name);
    /* callgrind_annotate would add the cost after "calls=0" to the caller's own. */
    fprintf(writer->stream, "calls=%" PRIu64 " 0x%x %u\n", MAX(call->count, 1), callee->address,
            callee->line->number);
    put_cost(writer, call->site, &call->cost);
}

static void put_header(const struct profile *profile, FILE *stream)
{
    fputs("# callgrind format\nversion: 1\ncreator: emu13\ncmd:", stream);
    put_on_one_line(profile->program, stream);
    fprintf(stream, "desc: Machine: %s at %u Hz (timing: %s)\n", profile->type->name, profile->hz,
            profile->type->timing);
    fputs("positions: instr line\nevents: Clocks Instructions", stream);
    for (int cause = 0; cause < CPU_CAUSE_COUNT; cause++) {
        const char *key = profile_cause_names[cause].key;
        fprintf(stream, " %c%s", g_ascii_toupper(key[0]), key + 1);
    }
    fputs("\nsummary:", stream);
    put_events(&profile->cost, stream);
}

void profile_write_callgrind(const struct profile *profile, FILE *stream)
{
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) routines = g_hash_table_new(g_str_hash, g_str_equal);
    struct writer writer = {stream, files, routines};
    put_header(profile, stream);
    const struct profile_instruction *previous = NULL;
    for (unsigned i = 0; i < profile->instructions->len; i++) {
        const struct profile_instruction *instruction = g_ptr_array_index(profile->instructions, i);
        enter(&writer, instruction, previous);
        put_cost(&writer, instruction, &instruction->cost);
        previous = instruction;
    }
    for (unsigned i = 0; i < profile->calls->len; i++) {
        const struct profile_call *call = g_ptr_array_index(profile->calls, i);
        enter(&writer, call->site, previous);
        put_call(&writer, call);
        previous = call->site;
    }
}

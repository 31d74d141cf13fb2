#include "emu/target/notice.h"

#include "emu/source/disassembly.h"

char *notice_place(const struct source *source, uint32_t offset)
{
    char *place = source_describe(source, offset);
    if (place || offset >= source_size(source) || offset < source_header_size(source))
        return place;
    g_autofree char *name = g_filename_display_basename(source_path(source));
    return g_strdup_printf("%s at %04Xh", name,
                           source_origin(source) + offset - source_header_size(source));
}

/* As it was typed, unless a macro or DB made it. */
static char *name_instruction(const struct machine *machine, uint32_t address,
                              const struct source *source, uint32_t offset)
{
    const struct source_span *span = source_span_at(source, offset);
    if (span && !span->data && span->at.file == span->body.file && span->at.line == span->body.line)
        return source_statement(source, offset);
    uint8_t code[DISASSEMBLY_MAX_LENGTH];
    machine_read(machine, address, code, sizeof code);
    uint16_t ip = address - machine_linear(cpu_segment(machine_cpu(machine), CPU_CS), 0);
    struct disassembly decoded = disassemble(code, sizeof code, ip, false, NULL);
    return g_strdup(decoded.text);
}

char *notice_describe(const struct machine *machine, const struct machine_notice *notice,
                      const struct source *source, uint32_t offset)
{
    g_autofree char *place = notice_place(source, offset);
    GString *line = g_string_new(place);
    g_string_append(line, place ? ": " : "");
    if (notice->kind == MACHINE_NOTICE_SWITCH || notice->kind == MACHINE_NOTICE_LATER_OPCODE) {
        g_autofree char *instruction = name_instruction(machine, notice->address, source, offset);
        g_string_append_printf(line, "%s ", instruction);
    }
    return g_string_free(g_string_append(line, notice->text), false);
}

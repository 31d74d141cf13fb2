#include "emu/target/mistakes/layout.h"

#include <string.h>

#include "emu/source/statement.h"
#include "emu/target/load.h"

enum {
    /* A watched write is slow, and an overrun must cross the start of what it tramples. */
    WHOLLY_GUARDED = 256,
    GUARDED_HEAD = 64,
    GUARDED_TAIL = 4,
    PSP_FIELDS = 0x38, /* DOS reads these when the program exits */
};

static unsigned marks_for(unsigned state)
{
    return state & (BYTE_UNWRITTEN | BYTE_KEPT) ? MACHINE_WATCH_READ | MACHINE_WATCH_WRITE
           : state & BYTE_GUARDED               ? MACHINE_WATCH_WRITE
                                                : 0;
}

void layout_change(struct layout *layout, uint32_t address, uint32_t size, unsigned set,
                   unsigned clear)
{
    uint32_t end = MIN(address + size, MACHINE_RAM_SIZE);
    while (address < end) {
        uint32_t first = address;
        unsigned old = layout->states[first], now = (old | set) & ~clear;
        for (; address < end && layout->states[address] == old; address++)
            layout->states[address] = now;
        if (marks_for(old) & ~marks_for(now))
            machine_unmark(layout->target.machine, layout->hooks, first, address - first);
        if (marks_for(now) && marks_for(now) != marks_for(old))
            machine_mark(layout->target.machine, layout->hooks, first, address - first,
                         marks_for(now));
    }
}

const struct source_symbol *layout_label_at(const struct layout *layout, uint32_t address)
{
    uint32_t offset = target_offset(&layout->target, address);
    const struct source_symbol *label =
        source_label_before(layout->target.source, offset, SOURCE_MACRO_LABEL);
    return label && label->offset == offset ? label : NULL;
}

static void add_data(struct layout *layout, const struct source_span *span, uint32_t start,
                     uint32_t end)
{
    const struct source_symbol *label = layout_label_at(layout, start);
    if (label) {
        struct variable variable = {.label = label,
                                    .start = start,
                                    .segment = target_label_address(&layout->target, label).segment,
                                    .unit = MAX(span->unit, 1),
                                    .loaded = target_owns(&layout->target, start)};
        g_array_append_val(layout->variables, variable);
    }
    uint32_t owner = label ? layout->variables->len : layout->owners[start - 1];
    if (!owner || (!label && strstr(source_text(span->body), "$$"))) /* which is padding */
        return;
    struct variable *variable = &g_array_index(layout->variables, struct variable, owner - 1);
    variable->end = end;
    for (uint32_t at = start; at < end; at++) {
        layout->owners[at] = owner;
        variable->has_value |= machine_ram(layout->target.machine)[at] != 0;
    }
}

static void read_source(struct layout *layout)
{
    const struct source *source = layout->target.source;
    size_t count;
    const struct source_symbol *symbols = source_symbols(source, &count);
    for (size_t i = 0; i < count && symbols[i].kind != SOURCE_CONSTANT; i++)
        g_hash_table_insert(layout->labels, (char *)symbols[i].name, (void *)&symbols[i]);

    const struct source_section *records = source_find_section(source, SOURCE_TEST_SECTION);
    const struct source_span *span = source_spans(source, &count);
    /* A compiled program is judged as a binary: its library patches code and return addresses. */
    count = source_is_compiled(source) ? 0 : count;
    layout->has_source = count > 0;
    for (; count > 0 && !(records && span->offset >= records->offset); count--, span++) {
        uint32_t start = target_linear(&layout->target, span->offset);
        uint32_t end = MIN((uint64_t)start + span->size, MACHINE_RAM_SIZE);
        if (start >= end || span->offset < source_header_size(source))
            continue;
        if (span->data)
            add_data(layout, span, start, end);
        else
            layout_change(layout, start, end - start, BYTE_CODE | BYTE_GUARDED, 0);
    }
    for (unsigned i = 0; i < layout->variables->len; i++) {
        const struct variable *variable = &g_array_index(layout->variables, struct variable, i);
        bool whole = variable_size(variable) <= WHOLLY_GUARDED;
        layout_change(layout, variable->start, whole ? variable_size(variable) : GUARDED_HEAD,
                      BYTE_GUARDED, 0);
        if (!whole)
            layout_change(layout, variable->end - GUARDED_TAIL, GUARDED_TAIL, BYTE_GUARDED, 0);
    }
}

/* All that the loader left alone. Past an .EXE's image its file may go on, as with an overlay. */
static void find_unwritten(struct layout *layout)
{
    const struct target *target = &layout->target;
    uint32_t end = target_linear(target, (uint32_t)source_size(target->source));
    if (source_format(target->source) == EXECUTABLE_BOOT) {
        end = MIN(end, EXECUTABLE_BOOT_ADDRESS + EXECUTABLE_SECTOR_SIZE);
        layout_change(layout, BIOS_DATA_END, EXECUTABLE_BOOT_ADDRESS - BIOS_DATA_END,
                      BYTE_UNWRITTEN, 0);
    }
    layout_change(layout, end, MACHINE_RAM_SIZE, BYTE_UNWRITTEN, 0);
    if (source_format(target->source) == EXECUTABLE_COM) /* the zero on the stack */
        layout_change(layout, machine_linear(DOS_PSP_SEGMENT, UINT16_MAX - 1), 2, 0,
                      BYTE_UNWRITTEN);
}

void layout_init(struct layout *layout, const struct target *target,
                 const struct machine_hooks *hooks, bool unwritten)
{
    *layout = (struct layout){.target = *target,
                              .hooks = hooks,
                              .states = g_malloc0(MACHINE_RAM_SIZE),
                              .owners = g_new0(uint32_t, MACHINE_RAM_SIZE),
                              .variables = g_array_new(false, false, sizeof(struct variable)),
                              .labels = g_hash_table_new(g_str_hash, g_str_equal)};
    read_source(layout);
    if (source_format(target->source) != EXECUTABLE_BOOT) {
        layout_change(layout, 0, 4 * SYSTEM_VECTORS, BYTE_GUARDED, 0);
        layout_change(layout, machine_linear(DOS_PSP_SEGMENT, 0), PSP_FIELDS, BYTE_GUARDED, 0);
    }
    if (unwritten)
        find_unwritten(layout);
}

void layout_clear(struct layout *layout)
{
    g_free(layout->states);
    g_free(layout->owners);
    g_array_unref(layout->variables);
    g_hash_table_unref(layout->labels);
}

/* A second label at one address, such as `buffer_end` or `variables`, is about more than the
 * variable that stands there, so it names none. */
static struct variable *named_in(const struct layout *layout, const char *line, const char *routine,
                                 uint16_t value, unsigned slack)
{
    g_autofree char *code = statement_tidy(line);
    g_auto(GStrv) words = g_strsplit_set(code, " ,[]()+-*/:{}", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *name =
            g_strconcat(**word == '.' ? routine : "", *word + (**word == '$'), NULL);
        const struct source_symbol *label = g_hash_table_lookup(layout->labels, name);
        struct variable *variable =
            label ? layout_variable(layout, target_linear(&layout->target, label->offset)) : NULL;
        if (variable && variable->label == label &&
            value - label->value < variable_size(variable) + slack)
            return variable;
    }
    return NULL;
}

struct variable *layout_named(const struct layout *layout, uint32_t instruction, uint16_t value,
                              unsigned slack)
{
    const struct source_span *span = layout_span(layout, instruction);
    if (!span || span->data)
        return NULL;
    const struct source_symbol *routine =
        source_label_before(layout->target.source, span->offset, SOURCE_LABEL);
    const char *prefix = routine ? routine->name : "";
    struct variable *variable = named_in(layout, source_text(span->body), prefix, value, slack);
    return variable || source_same_line(span->at, span->body)
               ? variable
               : named_in(layout, source_text(span->at), prefix, value, slack);
}

/* Whether text has a word that is neither a number nor a register of an address. */
static bool has_name(const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " ,:[]()+-*/<>", -1);
    for (char **word = words; *word; word++) {
        if (**word && !g_ascii_isdigit(**word) &&
            !statement_word_in((struct statement_word){*word, strlen(*word)},
                               "bx bp si di cs ds es ss byte word"))
            return true;
    }
    return false;
}

bool layout_is_number(const struct layout *layout, uint32_t instruction, uint16_t value)
{
    const struct source_span *span = layout_span(layout, instruction);
    if (!span || span->data)
        return false;
    g_autofree char *code = statement_tidy(source_text(span->body));
    const char *operand = strrchr(code, ',');
    return value < source_origin(layout->target.source) || (operand && !has_name(operand));
}

bool layout_has_name_in_brackets(const struct layout *layout, uint32_t instruction)
{
    const struct source_span *span = layout_span(layout, instruction);
    const char *open = span ? strchr(source_text(span->body), '[') : NULL;
    g_autofree char *operand = open ? g_strndup(open, strcspn(open, "]")) : NULL;
    return !operand || has_name(operand);
}

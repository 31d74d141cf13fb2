/* The public interface, as a thin layer over the machine that the commands use. */
#include "emu13.h"

#include <inttypes.h>

#include "emu/machine/machine.h"
#include "emu/source/source.h"

enum {
    OPCODE_RET = 0xC3,
    MOST_CODE = 0xFF00 - EMU13_ORIGIN, /* leaves 256 bytes of stack, as DOS does */
    RETURN_IP = 4,                     /* a spare byte of the PSP, past its INT 20h */
};

struct emu13 {
    struct machine_config config;
    struct machine *machine;
    struct machine_snapshot *saved;
    struct source *source;
    struct emu13_hooks hooks;
    struct machine_hooks wiring;
    char *error;
};

static bool fail(struct emu13 *pc, const char *line)
{
    g_free(pc->error);
    pc->error = g_strdup(line);
    return false;
}

const char *emu13_error(const struct emu13 *pc)
{
    return pc->error ? pc->error : "";
}

static char *describe(const struct emu13 *pc, const struct machine_notice *notice)
{
    const struct source *source = pc->source;
    uint32_t offset = notice->address - dos_image_address(machine_dos(pc->machine)) +
                      (source ? source_header_size(source) : 0);
    const struct source_symbol *label = source && offset < source_size(source)
                                            ? source_label_before(source, offset, SOURCE_LABEL)
                                            : NULL;
    if (label)
        return g_strdup_printf("%s+%" PRIu32 ": %s", label->name, offset - label->offset,
                               notice->text);
    return g_strdup_printf("address %05" PRIX32 "h: %s", notice->address, notice->text);
}

static void on_port_read(void *context, uint16_t port, uint8_t *value)
{
    const struct emu13_hooks *hooks = &((struct emu13 *)context)->hooks;
    *value = hooks->port_in(hooks->context, port, *value);
}

static void on_port(void *context, const struct machine_access *access)
{
    const struct emu13 *pc = context;
    uint64_t zero = cpu_clock(machine_cpu(pc->machine)) - machine_clocks(pc->machine);
    if (access->write)
        pc->hooks.port_out(pc->hooks.context, access->address, access->value, access->time - zero);
}

static void on_output(void *context, enum dos_stream stream, const uint8_t *bytes, size_t size)
{
    (void)stream;
    const struct emu13_hooks *hooks = &((struct emu13 *)context)->hooks;
    hooks->output(hooks->context, (const char *)bytes, size);
}

static void on_notice(void *context, const struct machine_notice *notice)
{
    const struct emu13 *pc = context;
    g_autofree char *line = describe(pc, notice);
    pc->hooks.warning(pc->hooks.context, line);
}

void emu13_hook(struct emu13 *pc, const struct emu13_hooks *hooks)
{
    machine_remove_hooks(pc->machine, &pc->wiring);
    pc->hooks = hooks ? *hooks : (struct emu13_hooks){0};
    pc->wiring = (struct machine_hooks){.context = pc,
                                        .stub_port = pc->hooks.port_in ? on_port_read : NULL,
                                        .port = pc->hooks.port_out ? on_port : NULL,
                                        .output = pc->hooks.output ? on_output : NULL,
                                        .notice = pc->hooks.warning ? on_notice : NULL};
    machine_add_hooks(pc->machine, &pc->wiring);
}

static bool start(struct emu13 *pc, const char *name, const void *program, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(machine_t) machine = machine_new(&pc->config);
    if (!machine_load(machine, NULL, name, program, size, &error))
        return fail(pc, error->message);
    g_clear_pointer(&pc->saved, machine_snapshot_free);
    machine_free(pc->machine);
    pc->machine = g_steal_pointer(&machine);
    machine_add_hooks(pc->machine, &pc->wiring);
    return true;
}

struct emu13 *emu13_new(const char *machine)
{
    struct emu13 *pc = g_new0(struct emu13, 1);
    if (!machine_config_set_name(&pc->config, machine, MACHINE_LATER_CARRY_ON, NULL) ||
        !start(pc, "code.com", &(uint8_t){OPCODE_RET}, 1)) {
        emu13_free(pc);
        return NULL;
    }
    machine_prepare_fragment(pc->machine);
    return pc;
}

static void keep_source(struct emu13 *pc, struct source *source)
{
    g_clear_pointer(&pc->source, source_free);
    pc->source = source;
}

void emu13_free(struct emu13 *pc)
{
    if (!pc)
        return;
    machine_snapshot_free(pc->saved);
    machine_free(pc->machine);
    keep_source(pc, NULL);
    g_free(pc->error);
    g_free(pc);
}

bool emu13_load(struct emu13 *pc, const void *code, size_t size)
{
    if (size > MOST_CODE)
        return fail(pc, "the code does not fit in its segment; put data there with emu13_write()");
    keep_source(pc, NULL);
    emu13_write(pc, emu13_get(pc, EMU13_CS), EMU13_ORIGIN, code, size);
    emu13_set(pc, EMU13_IP, EMU13_ORIGIN);
    return true;
}

static bool load_as_code(struct emu13 *pc, const struct source *source)
{
    if (source_format(source) != EXECUTABLE_COM || source_origin(source) != EMU13_ORIGIN)
        return fail(pc, "the file is not flat code for offset 100h; use emu13_load_program()");
    return emu13_load(pc, source_bytes(source), source_size(source));
}

static bool load_as_program(struct emu13 *pc, const struct source *source)
{
    g_autofree char *name = g_path_get_basename(source_path(source));
    return start(pc, name, source_bytes(source), source_size(source));
}

static bool load_path(struct emu13 *pc, const char *path,
                      bool (*load)(struct emu13 *pc, const struct source *source))
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = source_open(path, NULL, &error);
    if (!source)
        return fail(pc, error->message);
    if (!load(pc, source))
        return false;
    keep_source(pc, g_steal_pointer(&source));
    return true;
}

bool emu13_load_file(struct emu13 *pc, const char *path)
{
    return load_path(pc, path, load_as_code);
}

bool emu13_load_program(struct emu13 *pc, const char *path)
{
    return load_path(pc, path, load_as_program);
}

int64_t emu13_symbol(struct emu13 *pc, const char *name)
{
    g_autoptr(GError) error = NULL;
    const struct source_symbol *symbol =
        pc->source ? source_find_symbol(pc->source, name, &error) : NULL;
    if (symbol)
        return symbol->value;
    fail(pc, error ? error->message : "only a file has names; load one with emu13_load_file()");
    return -1;
}

void emu13_save(struct emu13 *pc)
{
    machine_snapshot_free(pc->saved);
    pc->saved = machine_save(pc->machine);
}

bool emu13_reset(struct emu13 *pc)
{
    if (!pc->saved)
        return fail(pc, "nothing has been saved; call emu13_save() first");
    machine_reset(pc->machine, pc->saved);
    return true;
}

/* Where a general register lies in a 32-bit one. */
struct field {
    enum cpu_register whole;
    unsigned shift;
    uint32_t mask;
};

static struct field field_of(enum emu13_register which)
{
    if (which >= EMU13_EAX)
        return (struct field){which - EMU13_EAX, 0, UINT32_MAX};
    if (which >= EMU13_AH)
        return (struct field){which - EMU13_AH, 8, 0xFF00};
    if (which >= EMU13_AL)
        return (struct field){which - EMU13_AL, 0, 0xFF};
    return (struct field){which - EMU13_AX, 0, 0xFFFF};
}

uint32_t emu13_get(const struct emu13 *pc, enum emu13_register which)
{
    const struct cpu *cpu = machine_cpu(pc->machine);
    if (which >= EMU13_IP)
        return which == EMU13_IP ? cpu_ip(cpu) : cpu_flags(cpu);
    if (which >= EMU13_ES)
        return cpu_segment(cpu, which - EMU13_ES);
    struct field field = field_of(which);
    return (cpu_register(cpu, field.whole) & field.mask) >> field.shift;
}

void emu13_set(struct emu13 *pc, enum emu13_register which, uint32_t value)
{
    struct cpu *cpu = machine_cpu(pc->machine);
    if (which >= EMU13_FLAGS) {
        cpu_set_flags(cpu, value);
    } else if (which == EMU13_IP) {
        cpu_jump(cpu, cpu_segment(cpu, CPU_CS), value);
    } else if (which >= EMU13_ES) {
        cpu_set_segment(cpu, which - EMU13_ES, value);
    } else {
        struct field field = field_of(which);
        uint32_t rest = cpu_register(cpu, field.whole) & ~field.mask;
        cpu_set_register(cpu, field.whole, rest | (value << field.shift & field.mask));
    }
    machine_edited(pc->machine);
}

void emu13_read(const struct emu13 *pc, uint16_t segment, uint16_t offset, void *to, size_t size)
{
    machine_read(pc->machine, machine_linear(segment, offset), to, size);
}

void emu13_write(struct emu13 *pc, uint16_t segment, uint16_t offset, const void *from, size_t size)
{
    machine_write(pc->machine, machine_linear(segment, offset), from, size);
}

uint8_t emu13_in(struct emu13 *pc, uint16_t port)
{
    return machine_port_in(pc->machine, port);
}

void emu13_out(struct emu13 *pc, uint16_t port, uint8_t value)
{
    machine_port_out(pc->machine, port, value);
}

static enum emu13_stop outcome(struct emu13 *pc, enum machine_stop stop)
{
    switch (stop) {
    case MACHINE_STOP_STEP:
        return EMU13_STEPPED;
    case MACHINE_STOP_RETURNED:
        return EMU13_RETURNED;
    case MACHINE_STOP_LIMIT:
        return EMU13_LIMIT;
    case MACHINE_STOP_EXIT:
        return EMU13_EXITED;
    default:
        g_free(pc->error);
        pc->error = describe(pc, machine_stop_notice(pc->machine));
        return EMU13_FAILED;
    }
}

enum emu13_stop emu13_step(struct emu13 *pc)
{
    return outcome(pc, machine_step(pc->machine, NULL));
}

enum emu13_stop emu13_run(struct emu13 *pc, uint64_t clocks)
{
    if (!clocks)
        return EMU13_LIMIT;
    uint64_t now = emu13_clocks(pc);
    struct machine_limits limits = {.clocks = now + MIN(clocks, UINT64_MAX - now),
                                    .stop_when_stuck = true};
    return outcome(pc, machine_run(pc->machine, &limits));
}

enum emu13_stop emu13_call(struct emu13 *pc, uint16_t offset, uint64_t clocks)
{
    struct machine_call call = {
        .cs = emu13_get(pc, EMU13_CS), .ip = offset, .return_ip = RETURN_IP};
    machine_call(pc->machine, &call);
    return emu13_run(pc, clocks);
}

void emu13_key(struct emu13 *pc, uint16_t scan_code, bool down)
{
    machine_key(pc->machine, MACHINE_NOW, scan_code, down);
}

uint64_t emu13_clocks(const struct emu13 *pc)
{
    return machine_clocks(pc->machine);
}

int emu13_exit_code(const struct emu13 *pc)
{
    return machine_exit_code(pc->machine);
}

int emu13_pixel(const struct emu13 *pc, unsigned x, unsigned y)
{
    struct vga_pixel pixel;
    return vga_pixel(machine_vga(pc->machine), x, y, &pixel) ? pixel.value : -1;
}

uint32_t emu13_dac(const struct emu13 *pc, uint8_t index)
{
    const uint8_t *entry = vga_dac_entry(machine_vga(pc->machine), index);
    return entry[0] << 16 | entry[1] << 8 | entry[2];
}

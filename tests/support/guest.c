#include "tests/support/guest.h"

#include <string.h>
#include <unistd.h>

#include "tests/support/scratch.h"

enum { CALL_IP = 0x100, CALL_SP = 0xF00 };

static const char prologue[] = "%macro KEEP 1\n"
                               "  push %1\n"
                               "  call keep_word\n"
                               "%endmacro\n"
                               "%macro HOOK 2\n"
                               "  push ds\n"
                               "  mov ds, [cs:zero_word]\n"
                               "  mov word [4 * %1], %2\n"
                               "  mov [4 * %1 + 2], cs\n"
                               "  pop ds\n"
                               "%endmacro\n";

static const char epilogue[] = "  int 0x20\n"
                               "keep_word:\n"
                               "  xchg bx, [cs:kept_end]\n"
                               "  pop word [cs:bx + 2]\n"
                               "  pop word [cs:bx]\n"
                               "  push word [cs:bx + 2]\n"
                               "  lea bx, [bx + 2]\n"
                               "  xchg bx, [cs:kept_end]\n"
                               "  ret\n"
                               "align 2\n"
                               "zero_word: dw 0\n"
                               "kept_end: dw kept\n"
                               "kept:\n";

static void on_output(void *context, enum dos_stream stream, const uint8_t *bytes, size_t size)
{
    struct guest *guest = context;
    g_string_append_len(stream == DOS_STDOUT ? guest->output : guest->errors, (const char *)bytes,
                        (gssize)size);
}

static void on_notice(void *context, const struct machine_notice *notice)
{
    struct guest *guest = context;
    g_array_append_vals(guest->notices, notice, 1);
    g_string_append_printf(guest->notice_lines, "%s\n", notice->text);
}

struct guest *guest_new(const struct machine_config *config, const struct dos_options *options)
{
    struct guest *guest = g_new0(struct guest, 1);
    if (config)
        guest->config = *config;
    if (options)
        guest->options = *options;
    guest->hooks =
        (struct machine_hooks){.context = guest, .output = on_output, .notice = on_notice};
    guest->output = g_string_new(NULL);
    guest->errors = g_string_new(NULL);
    guest->notices = g_array_new(false, false, sizeof(struct machine_notice));
    guest->notice_lines = g_string_new(NULL);
    return guest;
}

void guest_add_drive(struct guest *guest)
{
    guest->root = g_dir_make_tmp("emu13-dos-XXXXXX", NULL);
    assert_non_null(guest->root);
    guest->options.folder = guest->folder = g_build_filename(guest->root, "c", NULL);
    guest->options.overlay = guest->overlay = g_build_filename(guest->root, "overlay", NULL);
    assert_int_equal(g_mkdir_with_parents(guest->folder, 0700), 0);
}

char *guest_load(struct guest *guest, const char *name, const void *program, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&guest->machine, machine_free);
    g_string_truncate(guest->output, 0);
    g_string_truncate(guest->errors, 0);
    g_array_set_size(guest->notices, 0);
    g_string_truncate(guest->notice_lines, 0);
    guest->machine = machine_new(&guest->config);
    guest->cpu = machine_cpu(guest->machine);
    guest->vga = machine_vga(guest->machine);
    machine_add_hooks(guest->machine, &guest->hooks);
    machine_load(guest->machine, &guest->options, name, program, size, &error);
    return error ? g_strdup(error->message) : NULL;
}

void guest_start(struct guest *guest)
{
    assert_null(guest_load(guest, "test.com", "\xC3", 1));
}

/* `error` is why the guest has no source, if it has none. */
static struct guest *load_source(struct guest *guest, const char *name, const GError *error)
{
    const char *failure = guest->source ? guest_load(guest, name, source_bytes(guest->source),
                                                     source_size(guest->source))
                                        : error->message;
    if (failure)
        fail_msg("%s", failure);
    return guest;
}

struct guest *guest_open(const struct machine_config *config, const char *path,
                         const char *const *defines)
{
    struct guest *guest = guest_new(config, NULL);
    GError *error = NULL;
    guest->source = source_open(path, &(struct source_options){.defines = defines}, &error);
    return load_source(guest, "guest.com", error);
}

struct guest *guest_with(const struct machine_config *config, const struct dos_options *options,
                         const char *text)
{
    struct guest *guest = guest_new(config, options);
    GError *error = NULL;
    bool boots = strstr(text, "org 0x7C00");
    g_autofree char *ending =
        g_strconcat(epilogue, boots ? "times 510 - ($ - $$) db 0\ndw 0xAA55\n" : "", NULL);
    guest->source =
        source_assemble("guest.asm", text,
                        &(struct source_options){.prologue = prologue, .epilogue = ending}, &error);
    return load_source(guest, boots ? "guest.img" : "guest.com", error);
}

struct guest *guest_on(enum machine_id id, const char *text)
{
    return guest_with(&(struct machine_config){.id = id}, NULL, text);
}

void guest_free(struct guest *guest)
{
    g_clear_pointer(&guest->machine, machine_free);
    g_clear_pointer(&guest->source, source_free);
    g_string_free(guest->output, true);
    g_string_free(guest->errors, true);
    g_array_unref(guest->notices);
    g_string_free(guest->notice_lines, true);
    if (guest->root)
        assert_int_equal(scratch_remove(guest->root), 0);
    g_free(guest->root);
    g_free(guest->folder);
    g_free(guest->overlay);
    g_free(guest);
}

int guest_setup(void **state)
{
    guest_start(*state = guest_new(NULL, NULL));
    return 0;
}

int guest_setup_with_drive(void **state)
{
    guest_add_drive(*state = guest_new(NULL, NULL));
    guest_start(*state);
    return 0;
}

int guest_teardown(void **state)
{
    struct guest *guest = *state;
    if (guest->options.redirect_input)
        close(guest->options.input_fd);
    guest_free(guest);
    return 0;
}

enum machine_stop guest_run(struct guest *guest)
{
    struct machine_limits limits = {.seconds = machine_seconds(guest->machine) + 10,
                                    .stop_when_stuck = true};
    return machine_run(guest->machine, &limits);
}

void guest_finish(struct guest *guest)
{
    enum machine_stop stop = guest_run(guest);
    if (stop != MACHINE_STOP_EXIT)
        fail_msg("stop %d: %s", stop, machine_stop_notice(guest->machine)->text);
}

enum machine_stop guest_run_to(struct guest *guest, double seconds)
{
    return machine_run(guest->machine, &(struct machine_limits){.seconds = seconds});
}

void guest_tap(struct guest *guest, double seconds, uint16_t key)
{
    machine_key(guest->machine, seconds, key, true);
    machine_key(guest->machine, seconds + 0.02, key, false);
}

enum machine_stop guest_enter_interrupt(struct guest *guest, uint8_t vector, struct regs regs)
{
    const uint8_t code[] = {0xCD, vector, 0xC3, 0x90}; /* INT, RET, and where that returns to */
    const uint16_t values[] = {
        [CPU_AX] = regs.ax, [CPU_CX] = regs.cx, [CPU_DX] = regs.dx, [CPU_BX] = regs.bx,
        [CPU_SP] = CALL_SP, [CPU_BP] = regs.bp, [CPU_SI] = regs.si, [CPU_DI] = regs.di};
    machine_write(guest->machine, machine_linear(DOS_PSP_SEGMENT, CALL_IP), code, sizeof code);
    for (unsigned i = 0; i < CPU_REGISTER_COUNT; i++)
        cpu_set_register(guest->cpu, i, values[i]);
    cpu_set_segment(guest->cpu, CPU_DS, DOS_PSP_SEGMENT);
    cpu_set_segment(guest->cpu, CPU_ES, regs.es ? regs.es : DOS_PSP_SEGMENT);
    cpu_set_flags(guest->cpu, CPU_IF | CPU_DF | CPU_CF);
    machine_call(
        guest->machine,
        &(struct machine_call){.cs = DOS_PSP_SEGMENT, .ip = CALL_IP, .return_ip = CALL_IP + 3});
    return guest_run_to(guest, machine_seconds(guest->machine) + 60);
}

struct regs guest_interrupt(struct guest *guest, uint8_t vector, struct regs regs)
{
    const struct cpu *cpu = guest->cpu;
    assert_int_equal(guest_enter_interrupt(guest, vector, regs), MACHINE_STOP_RETURNED);
    assert_int_equal(cpu_register(cpu, CPU_SP), CALL_SP);
    assert_true(cpu_flags(cpu) & CPU_DF);
    return (struct regs){.ax = cpu_register(cpu, CPU_AX),
                         .bx = cpu_register(cpu, CPU_BX),
                         .cx = cpu_register(cpu, CPU_CX),
                         .dx = cpu_register(cpu, CPU_DX),
                         .di = cpu_register(cpu, CPU_DI),
                         .bp = cpu_register(cpu, CPU_BP),
                         .es = cpu_segment(cpu, CPU_ES),
                         .si = cpu_register(cpu, CPU_SI),
                         .carry = cpu_flags(cpu) & CPU_CF,
                         .zero = cpu_flags(cpu) & CPU_ZF};
}

uint32_t guest_address(const struct guest *guest, const char *label)
{
    const struct source_symbol *symbol = source_find_symbol(guest->source, label, NULL);
    assert_non_null(symbol);
    return dos_image_address(machine_dos(guest->machine)) + (symbol ? symbol->offset : 0);
}

uint16_t guest_word(const struct guest *guest, const char *label)
{
    return machine_peek16(guest->machine, guest_address(guest, label));
}

size_t guest_kept_count(const struct guest *guest)
{
    return (guest_word(guest, "kept_end") -
            source_find_symbol(guest->source, "kept", NULL)->value) /
           2;
}

uint16_t guest_kept(const struct guest *guest, size_t index)
{
    assert_true(index < guest_kept_count(guest));
    return machine_peek16(guest->machine, guest_address(guest, "kept") + 2 * index);
}

void guest_check_kept(const struct guest *guest, const uint16_t *words, size_t count)
{
    for (size_t i = 0; i < count && i < guest_kept_count(guest); i++)
        if (guest_kept(guest, i) != words[i])
            fail_msg("word %zu is %04X, not %04X", i, guest_kept(guest, i), words[i]);
    assert_int_equal(guest_kept_count(guest), count);
}

void assert_notice(const struct guest *guest, const struct machine_notice *notice,
                   const char *label, const char *words)
{
    if (!strstr(notice->text, words))
        fail_msg("no \"%s\" in \"%s\"", words, notice->text);
    assert_int_equal(notice->address, guest_address(guest, label));
}

const struct machine_notice *guest_only_notice(const struct guest *guest)
{
    assert_int_equal(guest->notices->len, 1);
    return &g_array_index(guest->notices, struct machine_notice, 0);
}

uint64_t fingerprint_add(uint64_t fingerprint, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof fingerprint) {
        uint64_t word = 0;
        memcpy(&word, (const uint8_t *)bytes + at, MIN(sizeof word, size - at));
        fingerprint = (fingerprint ^ fingerprint >> 29 ^ word) * 0x100000001B3;
    }
    return fingerprint;
}

uint64_t guest_fingerprint(const struct guest *guest)
{
    const struct machine *machine = guest->machine;
    uint64_t values[CPU_REGISTER_COUNT + 5] = {
        machine_clocks(machine), machine_instructions(machine), machine_frames(machine),
        cpu_ip(guest->cpu), cpu_flags(guest->cpu)};
    for (unsigned i = 0; i < CPU_REGISTER_COUNT; i++)
        values[5 + i] = cpu_register(guest->cpu, i);
    uint64_t fingerprint = fingerprint_add(0, values, sizeof values);
    fingerprint = fingerprint_add(fingerprint, machine_ram(machine), MACHINE_RAM_SIZE);
    return fingerprint_add(fingerprint, guest->vga->memory, sizeof guest->vga->memory);
}

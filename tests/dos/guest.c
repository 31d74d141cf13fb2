#include "tests/dos/guest.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "tests/dos/scratch.h"

enum { ENTRY = 0x100, STACK = 0xF00, FOUND_NAME = 0x1E };

static void take_output(void *context, enum dos_stream stream, const uint8_t *bytes, size_t size)
{
    struct guest *guest = context;
    g_string_append_len(stream == DOS_STDOUT ? guest->output : guest->errors, (const char *)bytes,
                        (gssize)size);
}

static void take_notice(void *context, const struct machine_notice *notice)
{
    g_string_append_printf(((struct guest *)context)->notices, "%s\n", notice->text);
}

int guest_setup(void **state)
{
    struct guest *guest = *state = g_new0(struct guest, 1);
    guest->root = g_dir_make_tmp("emu13-dos-XXXXXX", NULL);
    guest->options.folder = guest->folder = host_path(guest, "c");
    guest->options.overlay = guest->overlay = host_path(guest, "overlay");
    guest->hooks =
        (struct machine_hooks){.context = guest, .output = take_output, .notice = take_notice};
    guest->output = g_string_new(NULL);
    guest->errors = g_string_new(NULL);
    guest->notices = g_string_new(NULL);
    int failed = g_mkdir_with_parents(guest->folder, 0700);
    guest_start(guest);
    return failed;
}

int guest_teardown(void **state)
{
    struct guest *guest = *state;
    machine_free(guest->machine);
    if (guest->options.redirect_input)
        close(guest->options.input_fd);
    int failed = scratch_remove(guest->root);
    g_string_free(guest->output, TRUE);
    g_string_free(guest->errors, TRUE);
    g_string_free(guest->notices, TRUE);
    g_free(guest->root);
    g_free(guest->folder);
    g_free(guest->overlay);
    g_free(guest);
    return failed;
}

char *guest_load(struct guest *guest, const char *name, const void *program, size_t size)
{
    g_clear_pointer(&guest->machine, machine_free);
    guest->machine = machine_new(&(struct machine_config){0});
    machine_add_hooks(guest->machine, &guest->hooks);
    g_string_truncate(guest->output, 0);
    g_string_truncate(guest->notices, 0);
    g_autoptr(GError) error = NULL;
    machine_load(guest->machine, &guest->options, name, program, size, &error);
    return error ? g_strdup(error->message) : NULL;
}

void guest_start(struct guest *guest)
{
    assert_null(guest_load(guest, "test.com", "\xC3", 1));
}

void guest_redirect(struct guest *guest, const char *input)
{
    host_save(guest, "input", input, -1);
    g_autofree char *path = host_path(guest, "input");
    if (guest->options.redirect_input)
        close(guest->options.input_fd);
    guest->options.redirect_input = true;
    guest->options.input_fd = open(path, O_RDONLY);
    guest_start(guest);
}

enum machine_stop guest_run(struct guest *guest)
{
    struct machine_limits limits = {.seconds = machine_seconds(guest->machine) + 10};
    return machine_run(guest->machine, &limits);
}

struct regs guest_interrupt(struct guest *guest, uint8_t vector, struct regs regs)
{
    struct cpu *cpu = machine_cpu(guest->machine);
    const uint8_t code[] = {0xCD, vector, 0x90};
    machine_write(guest->machine, guest_address(ENTRY), code, sizeof code);
    uint16_t *words[] = {&regs.ax, &regs.bx, &regs.cx, &regs.dx, &regs.si, &regs.di};
    const enum cpu_register names[] = {CPU_AX, CPU_BX, CPU_CX, CPU_DX, CPU_SI, CPU_DI};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        cpu_set_register(cpu, names[i], *words[i]);
    cpu_set_register(cpu, CPU_SP, STACK);
    cpu_set_segment(cpu, CPU_DS, DOS_PSP_SEGMENT);
    cpu_set_segment(cpu, CPU_ES, regs.es ? regs.es : DOS_PSP_SEGMENT);
    cpu_set_flags(cpu, CPU_IF | CPU_DF | CPU_CF);
    machine_call(guest->machine, &(struct machine_call){
                                     .cs = DOS_PSP_SEGMENT, .ip = ENTRY, .return_ip = ENTRY + 2});
    assert_int_equal(guest_run(guest), MACHINE_STOP_RETURNED);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        *words[i] = (uint16_t)cpu_register(cpu, names[i]);
    regs.es = cpu_segment(cpu, CPU_ES);
    regs.carry = cpu_flags(cpu) & CPU_CF;
    regs.zero = cpu_flags(cpu) & CPU_ZF;
    assert_true(cpu_flags(cpu) & CPU_DF);
    return regs;
}

unsigned error_of(struct regs regs)
{
    return regs.carry ? regs.ax : 0;
}

struct regs guest_path_call(struct guest *guest, uint16_t ax, const char *path, uint16_t cx)
{
    return DOS(guest, .ax = ax, .cx = cx, .dx = guest_put(guest, NAME, path));
}

unsigned guest_rename(struct guest *guest, const char *from, const char *to)
{
    return error_of(DOS(guest, .ax = 0x5600, .dx = guest_put(guest, NAME, from),
                        .di = guest_put(guest, OTHER, to)));
}

uint32_t guest_address(uint16_t offset)
{
    return machine_linear(DOS_PSP_SEGMENT, offset);
}

uint16_t guest_put(struct guest *guest, uint16_t offset, const char *text)
{
    machine_write(guest->machine, guest_address(offset), text, strlen(text) + 1);
    return offset;
}

const char *guest_text(const struct guest *guest, uint16_t offset)
{
    return (const char *)machine_ram(guest->machine) + guest_address(offset);
}

void guest_save(struct guest *guest, const char *path, const char *text)
{
    struct regs made = guest_path_call(guest, 0x3C00, path, 0);
    assert_int_equal(error_of(made), 0);
    uint16_t size = (uint16_t)strlen(text), at = guest_put(guest, BUFFER, text);
    assert_int_equal(DOS(guest, .ax = 0x4000, .bx = made.ax, .cx = size, .dx = at).ax, size);
    assert_false(DOS(guest, .ax = 0x3E00, .bx = made.ax).carry);
}

void assert_guest_file(struct guest *guest, const char *path, const char *expected)
{
    struct regs opened = guest_path_call(guest, 0x3D00, path, 0);
    assert_int_equal(opened.carry, !expected);
    if (!expected)
        return;
    struct regs got = DOS(guest, .ax = 0x3F00, .bx = opened.ax, .cx = 1000, .dx = BUFFER);
    assert_int_equal(got.ax, strlen(expected));
    assert_memory_equal(guest_text(guest, BUFFER), expected, got.ax);
    assert_false(DOS(guest, .ax = 0x3E00, .bx = opened.ax).carry);
}

void assert_guest_list(struct guest *guest, const char *pattern, uint16_t attributes,
                       const char *expected)
{
    g_autoptr(GString) names = g_string_new(NULL);
    DOS(guest, .ax = 0x1A00, .dx = AREA);
    struct regs found = guest_path_call(guest, 0x4E00, pattern, attributes);
    for (; !found.carry; found = DOS(guest, .ax = 0x4F00))
        g_string_append_printf(names, "%s ", guest_text(guest, AREA + FOUND_NAME));
    assert_int_equal(found.ax, DOS_NO_MORE_FILES);
    assert_string_equal(names->str, expected);
}

char *host_path(const struct guest *guest, const char *path)
{
    return g_build_filename(guest->root, path, NULL);
}

void host_save(const struct guest *guest, const char *path, const void *bytes, gssize size)
{
    g_autofree char *full = host_path(guest, path);
    g_autofree char *folder = g_path_get_dirname(full);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    assert_true(g_file_set_contents_full(full, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

void assert_host_file(const struct guest *guest, const char *path, const char *expected)
{
    g_autofree char *full = host_path(guest, path), *text = NULL;
    assert_int_equal(g_file_test(full, G_FILE_TEST_EXISTS), expected != NULL);
    if (expected) {
        assert_true(g_file_get_contents(full, &text, NULL, NULL));
        assert_string_equal(text, expected);
    }
}

void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text ? text : "(nothing)");
}

#include "tests/dos/calls.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { FOUND_NAME = 0x1E };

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

uint32_t psp_address(uint16_t offset)
{
    return machine_linear(DOS_PSP_SEGMENT, offset);
}

uint16_t guest_put(struct guest *guest, uint16_t offset, const char *text)
{
    machine_write(guest->machine, psp_address(offset), text, strlen(text) + 1);
    return offset;
}

const char *guest_text(const struct guest *guest, uint16_t offset)
{
    return (const char *)machine_ram(guest->machine) + psp_address(offset);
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

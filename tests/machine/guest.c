#include "tests/machine/guest.h"

#include <string.h>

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
    (void)stream;
    g_string_append_len(((struct guest *)context)->output, (const char *)bytes, (gssize)size);
}

static void on_notice(void *context, const struct machine_notice *notice)
{
    g_array_append_vals(((struct guest *)context)->notices, notice, 1);
}

struct guest *guest_with(const struct machine_config *config, const struct dos_options *options,
                         const char *text)
{
    struct guest *guest = g_new0(struct guest, 1);
    GError *error = NULL;
    bool boots = strstr(text, "org 0x7C00");
    g_autofree char *ending =
        g_strconcat(epilogue, boots ? "times 510 - ($ - $$) db 0\ndw 0xAA55\n" : "", NULL);
    guest->source =
        source_assemble("guest.asm", text,
                        &(struct source_options){.prologue = prologue, .epilogue = ending}, &error);
    guest->machine = machine_new(config);
    if (!guest->source ||
        !machine_load(guest->machine, options, boots ? "guest.img" : "guest.com",
                      source_bytes(guest->source), source_size(guest->source), &error))
        fail_msg("%s", error->message);
    guest->cpu = machine_cpu(guest->machine);
    guest->output = g_string_new(NULL);
    guest->notices = g_array_new(false, false, sizeof(struct machine_notice));
    guest->hooks =
        (struct machine_hooks){.context = guest, .output = on_output, .notice = on_notice};
    machine_add_hooks(guest->machine, &guest->hooks);
    return guest;
}

struct guest *guest_on(enum machine_id id, const char *text)
{
    return guest_with(&(struct machine_config){.id = id}, NULL, text);
}

void guest_free(struct guest *guest)
{
    machine_free(guest->machine);
    source_free(guest->source);
    g_string_free(guest->output, true);
    g_array_unref(guest->notices);
    g_free(guest);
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
    const struct vga *vga = machine_vga(machine);
    return fingerprint_add(fingerprint, vga->memory, sizeof vga->memory);
}

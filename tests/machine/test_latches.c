/* Mode 13h's memory is read without the card's help, and its latches must follow all the same. */
#include "tests/support/guest.h"

/* Each byte of the first 256 holds its address. The read is repeated until it is in a block, and
 * then the memory is wiped and write mode 1 shows what the latches hold. */
static void check_read(const struct machine_config *config, const char *read, unsigned cell)
{
    g_autofree char *program = g_strdup_printf(
        "mov ax, 0x13\n int 0x10\n mov ax, 0xA000\n mov es, ax\n mov ds, ax\n xor di, di\n"
        "fill: stosb\n inc al\n jnz fill\n"
        "mov bp, 50\n again: mov al, [200]\n mov si, 16\n mov di, 1000\n mov cx, 21\n %s\n"
        "mov ax, [cs:0]\n dec bp\n jnz again\n"
        "cld\n xor di, di\n xor ax, ax\n mov cx, 256\n rep stosb\n"
        "mov dx, 0x3CE\n mov ax, 0x4105\n out dx, ax\n stosw\n stosw\n mov ah, 0x40\n mov al, 5\n"
        "out dx, ax\n KEEP word [256]\n KEEP word [258]",
        read);
    g_autoptr(guest_t) guest = guest_with(config, NULL, program);
    guest_finish(guest);
    assert_kept(guest, cell * 0x0101 + 0x0100, cell * 0x0101 + 0x0302);
}

static void every_kind_of_read_loads_the_latches_on_both_paths(void **state)
{
    (void)state;
    static const struct {
        const char *read;
        unsigned cell;
        enum machine_id id;
    } rows[] = {
        {"mov al, [si + 2]", 16, MACHINE_8086},
        {"mov ax, [si + 3]", 20, MACHINE_8086},
        {"test byte [9], 1", 8, MACHINE_XT},
        {"add byte [si], 0", 16, MACHINE_8086},
        {"rep movsb", 36, MACHINE_8086},
        {"std\n add si, 84\n rep movsw", 60, MACHINE_8086},
        {"rep lodsw", 56, MACHINE_686},
        {"mov eax, [si + 1]", 20, MACHINE_386},
        {"fld qword [si]\n fstp st0", 20, MACHINE_686},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        for (int exact = 0; exact <= 1; exact++)
            check_read(&(struct machine_config){.id = rows[i].id, .exact_only = exact},
                       rows[i].read, rows[i].cell);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_read_loads_the_latches_on_both_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

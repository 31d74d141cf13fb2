/* The tests' program in a machine, and all that the machine has told its owner. */
#ifndef TESTS_SUPPORT_GUEST_H
#define TESTS_SUPPORT_GUEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "emu/machine/machine.h"
#include "emu/source/source.h"

struct guest {
    struct machine_config config; /* these two are for the next guest_load() */
    struct dos_options options;
    struct machine *machine;
    struct cpu *cpu;
    struct vga *vga;
    struct source *source; /* NULL for a program that was given as bytes */
    struct machine_hooks hooks;
    GString *output, *errors;      /* DOS's two streams */
    GArray *notices;               /* of struct machine_notice */
    GString *notice_lines;         /* their texts */
    char *root, *folder, *overlay; /* see guest_add_drive() */
};

/* ---- Loading ---- */

/* Has no machine until guest_load(). Either argument may be NULL for the defaults. */
struct guest *guest_new(const struct machine_config *config, const struct dos_options *options);
/* Makes a temporary `root`, with an empty drive C: in `folder` and a place for the `overlay`. */
void guest_add_drive(struct guest *guest);
/* Starts afresh with this program in a new machine. Returns the error, or NULL; g_free() it. */
char *guest_load(struct guest *guest, const char *name, const void *program, size_t size);
/* The same with a program that only returns. */
void guest_start(struct guest *guest);

/* A new guest with a program file in it. `defines` are for NASM, and may be NULL. */
struct guest *guest_open(const struct machine_config *config, const char *path,
                         const char *const *defines);
/* The text is a .COM program, followed by an exit that changes no register. Its macro KEEP appends
 * a word to those that guest_kept() gives, and HOOK sets a vector; neither changes a register. */
struct guest *guest_with(const struct machine_config *config, const struct dos_options *options,
                         const char *text);
struct guest *guest_on(enum machine_id id, const char *text);
void guest_free(struct guest *guest);
typedef struct guest guest_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(guest_t, guest_free)

/* For cmocka: the test's state is a started guest, which in the second case has a drive. */
int guest_setup(void **state);
int guest_setup_with_drive(void **state);
int guest_teardown(void **state);
#define GUEST_TEST(name) cmocka_unit_test_setup_teardown(name, guest_setup, guest_teardown)
#define DRIVE_TEST(name)                                                                           \
    cmocka_unit_test_setup_teardown(name, guest_setup_with_drive, guest_teardown)

/* ---- Running ---- */

/* Runs until it stops or is stuck, for ten more emulated seconds at most. */
enum machine_stop guest_run(struct guest *guest);
void guest_finish(struct guest *guest); /* and it must exit */
enum machine_stop guest_run_to(struct guest *guest, double seconds);
/* A press, and the release 20 ms later. */
void guest_tap(struct guest *guest, double seconds, uint16_t key);

struct regs {
    uint16_t ax, bx, cx, dx, di, bp, es, si; /* an ES of 0 is the program's segment */
    bool carry, zero;                        /* results only */
};

/* Calls the BIOS or DOS as a program does, with DS at the program's segment, and CF and DF set. */
enum machine_stop guest_enter_interrupt(struct guest *guest, uint8_t vector, struct regs regs);
/* The same, and the call must return with SP and DF as they were. */
struct regs guest_interrupt(struct guest *guest, uint8_t vector, struct regs regs);

/* ---- Looking ---- */

uint32_t guest_address(const struct guest *guest, const char *label);
uint16_t guest_word(const struct guest *guest, const char *label);
size_t guest_kept_count(const struct guest *guest);
uint16_t guest_kept(const struct guest *guest, size_t index);
void guest_check_kept(const struct guest *guest, const uint16_t *words, size_t count);
#define assert_kept(guest, ...)                                                                    \
    guest_check_kept(guest, (const uint16_t[]){__VA_ARGS__},                                       \
                     sizeof((const uint16_t[]){__VA_ARGS__}) / sizeof(uint16_t))

/* The notice must be at the label, and hold the words. */
void assert_notice(const struct guest *guest, const struct machine_notice *notice,
                   const char *label, const char *words);
const struct machine_notice *guest_only_notice(const struct guest *guest);

/* Of the clocks, registers, RAM and video memory. */
uint64_t guest_fingerprint(const struct guest *guest);
uint64_t fingerprint_add(uint64_t fingerprint, const void *bytes, size_t size);

#endif

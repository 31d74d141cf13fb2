/* A machine that runs a few lines of NASM, and what it has told its owner. */
#ifndef TESTS_MACHINE_GUEST_H
#define TESTS_MACHINE_GUEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "emu/machine/machine.h"
#include "emu/source/source.h"

struct guest {
    struct machine *machine;
    struct cpu *cpu;
    struct source *source;
    struct machine_hooks hooks;
    GString *output;
    GArray *notices; /* of struct machine_notice */
};

/* The text is a .COM program, followed by an exit that changes no register. Its macro KEEP appends
 * a word to those that guest_kept() gives, and HOOK sets a vector; neither changes a register. */
struct guest *guest_with(const struct machine_config *config, const struct dos_options *options,
                         const char *text);
struct guest *guest_on(enum machine_id id, const char *text);
void guest_free(struct guest *guest);
typedef struct guest guest_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(guest_t, guest_free)

/* Runs until it stops or is stuck, for ten more emulated seconds at most. */
enum machine_stop guest_run(struct guest *guest);
void guest_finish(struct guest *guest); /* and it must exit */
enum machine_stop guest_run_to(struct guest *guest, double seconds);
/* A press, and the release 20 ms later. */
void guest_tap(struct guest *guest, double seconds, uint16_t key);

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

/* Lines for the user, and the place in the program that each is about. */
#include <stdarg.h>

#include "emu/machine/board.h"

enum { OPCODE_INT = 0xCD, INT_LENGTH = 2, SEARCHED_WORDS = 64 };
enum { FIXED_FLAGS = 0x2A, FIXED_FLAGS_VALUE = 0x02 }; /* tell pushed flags from other words */

void board_notify(struct machine *machine, enum machine_notice_kind kind, uint32_t address,
                  const char *format, ...)
{
    struct machine_notice notice = {.kind = kind, .address = address};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(notice.text, sizeof notice.text, format, arguments);
    va_end(arguments);
    if (g_hash_table_size(machine->notices_given) < MACHINE_MAX_NOTICES &&
        g_hash_table_add(machine->notices_given, g_strdup(notice.text)))
        BOARD_CALL_HOOKS(machine, notice, &notice);
}

void board_explain(struct machine *machine, uint32_t address, const char *format, ...)
{
    struct machine_notice *notice = &machine->stop_notice;
    notice->kind = MACHINE_NOTICE_STOP;
    notice->address = address;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(notice->text, sizeof notice->text, format, arguments);
    va_end(arguments);
}

const struct machine_notice *machine_stop_notice(const struct machine *machine)
{
    return &machine->stop_notice;
}

/* The ROM's handlers keep no frames, so this looks up the stack for a return to just after an INT.
 */
uint32_t machine_program_address(const struct machine *machine)
{
    uint32_t here = board_next_instruction(machine);
    for (unsigned depth = 0; machine_in_rom(here) && depth < SEARCHED_WORDS; depth++) {
        uint16_t ip = machine_peek16(machine, board_stack_address(machine, depth));
        uint16_t cs = machine_peek16(machine, board_stack_address(machine, depth + 1));
        uint32_t call = machine_linear(cs, ip - INT_LENGTH);
        uint16_t flags = machine_peek16(machine, board_stack_address(machine, depth + 2));
        if (call < MACHINE_RAM_SIZE && (flags & FIXED_FLAGS) == FIXED_FLAGS_VALUE &&
            machine_peek(machine, call) == OPCODE_INT)
            return call;
    }
    return here;
}

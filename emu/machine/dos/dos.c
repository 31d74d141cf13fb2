#include "emu/machine/dos/dos.h"

#include <string.h>

#include "emu/base/error.h"
#include "emu/machine/dos/services.h"

enum { MAX_TAIL = DOS_TAIL_SIZE - 2 };

/* A length, each argument after a space, and CR. */
static bool make_tail(const char *const *arguments, uint8_t tail[DOS_TAIL_SIZE], GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (; arguments && *arguments; arguments++)
        g_string_append_printf(text, " %s", *arguments);
    if (text->len > MAX_TAIL)
        return base_fail(error, BASE_ERROR_LIMIT,
                         "the program's arguments take %zu characters and DOS has room for %d; "
                         "shorten them",
                         text->len, MAX_TAIL);
    tail[0] = (uint8_t)text->len;
    memcpy(tail + 1, text->str, text->len);
    tail[1 + text->len] = '\r';
    return true;
}

static bool set_date(struct dos *dos, const struct dos_options *options, GError **error)
{
    dos->first_day = options->year ? dos_day_of(options->year, options->month, options->day)
                                   : dos_day_of(DOS_FIXED_YEAR, 1, 1);
    return dos->first_day >= 0 ||
           base_fail(error, BASE_ERROR_INPUT,
                     "DOS has no date %04d-%02d-%02d; give one from 1980 to 2099", options->year,
                     options->month, options->day);
}

struct dos *dos_new(const struct dos_board *board, const struct dos_options *options,
                    const char *name, const void *program, size_t size, GError **error)
{
    struct dos *dos = g_new0(struct dos, 1);
    dos->board = *board;
    dos->host = dos_host_new(&dos->board, options);
    dos->redirect_input = options->redirect_input;
    dos->name = dos_name_of_host(name);
    dos->file = g_memdup2(program, size);
    dos->file_size = (uint32_t)size;
    dos->image_path = options->in_folder ? g_strdup(name) : NULL;
    enum executable_format format =
        options->boot ? EXECUTABLE_BOOT : executable_format(name, program, size);
    if (!dos_program_parse(name, format, dos->file, size, false, &dos->program, error) ||
        !make_tail(options->arguments, dos->tail, error) || !set_date(dos, options, error))
        g_clear_pointer(&dos, dos_free);
    return dos;
}

void dos_free(struct dos *dos)
{
    if (!dos)
        return;
    dos_host_free(dos->host);
    g_free(dos->file);
    g_free(dos->image_path);
    g_free(dos);
}

uint32_t dos_image_address(const struct dos *dos)
{
    if (dos->program.format == EXECUTABLE_BOOT)
        return EXECUTABLE_BOOT_ADDRESS;
    uint16_t size = DOS_MEMORY_END - DOS_PSP_SEGMENT;
    return dos_linear(dos_image_segment(&dos->program, DOS_PSP_SEGMENT, size), 0);
}

void dos_start(struct dos *dos)
{
    dos->state = (struct dos_state){.day = dos->first_day, .pending_input = -1};
    for (enum cpu_register which = CPU_AX; which <= CPU_DI; which++)
        cpu_set_register(dos->board.cpu, which, 0);
    dos_start_first_program(dos);
}

uint8_t dos_exit_code(const struct dos *dos)
{
    return dos->state.exit_code;
}

bool dos_held_back_changes(const struct dos *dos)
{
    return dos_host_held_back_changes(dos->host);
}

void dos_save(const struct dos *dos, struct dos_state *state)
{
    *state = dos->state;
}

void dos_restore(struct dos *dos, const struct dos_state *state)
{
    dos->state = *state;
}

/* The one country and code page. Their tables are in roms/bios/dos/country.asm. */
#include <string.h>

#include "emu/machine/dos/services.h"
#include "roms/bios/bios.h"

enum { CODE_PAGE = 437, COUNTRY_USA = 1, CURRENT = 0xFFFF, FAILED = 0xFF };
enum { FORMATS_SIZE = 34, FORMATS_CASE_MAP = 0x12, LENGTH_SIZE = 2, FIRST_ACCENTED = 0x80 };

/* AL of call 65h. */
enum call {
    GENERAL = 0x01,
    UPPER_CASE = 0x02,
    NAME_UPPER_CASE = 0x04,
    NAME_CHARACTERS = 0x05,
    COLLATION = 0x06,
    LEAD_BYTES = 0x07,
    CAPITALISE_CHARACTER = 0x20,
    CAPITALISE_COUNTED = 0x21,
    CAPITALISE_STRING = 0x22,
    YES_OR_NO = 0x23,
    FOR_NAMES = 0x80, /* with the three that capitalise, which give the same here */
};

/* Each answer begins with the call's number. Then comes a pointer, or a length and these. */
enum { ANSWER_SIZE = 5, GENERAL_HEADER = 3, GENERAL_FORMATS = GENERAL_HEADER + 4 };

static void put_formats(uint8_t formats[FORMATS_SIZE])
{
    /* Month first; the currency; separators of thousands, decimals, dates and times; two decimals
     * in money; and after the case map, the separator of lists. */
    static const uint8_t usa[FORMATS_SIZE] = {0, 0,   '$', 0, 0, 0, 0, ',', 0, '.', 0,   '-',
                                              0, ':', 0,   0, 2, 0, 0, 0,   0, 0,   ',', 0};
    memcpy(formats, usa, sizeof usa);
    dos_put_word(formats + FORMATS_CASE_MAP, bios_at_dos_case_map);
    dos_put_word(formats + FORMATS_CASE_MAP + 2, DOS_ROM_SEGMENT);
}

enum dos_status dos_country(struct dos *dos)
{
    enum { RESERVED_SIZE = 10 }; /* left alone, for programs with DOS 2's smaller buffer */
    if (dos_low(dos->regs.ax) > COUNTRY_USA)
        return DOS_FILE_NOT_FOUND;
    uint8_t formats[FORMATS_SIZE];
    put_formats(formats);
    if (dos->regs.dx != UINT16_MAX)
        dos_write(dos, dos_ds_dx(dos), formats, sizeof formats - RESERVED_SIZE);
    dos->regs.ax = dos->regs.bx = COUNTRY_USA;
    return DOS_OK;
}

static uint8_t capital(uint8_t character)
{
    if (character < FIRST_ACCENTED)
        return (uint8_t)g_ascii_toupper((char)character);
    return bios_rom[bios_at_dos_upper_case + LENGTH_SIZE + character - FIRST_ACCENTED];
}

static enum dos_status capitalise(struct dos *dos, bool counted)
{
    for (uint32_t i = 0; i < (counted ? dos->regs.cx : DOS_SEGMENT_SIZE); i++) {
        uint16_t at = (uint16_t)(dos->regs.dx + i);
        uint8_t character = dos_peek(dos, dos->regs.ds, at);
        if (!character && !counted)
            break;
        dos_poke(dos, dos->regs.ds, at, capital(character));
    }
    return DOS_OK;
}

/* 0 if there is none. */
static uint16_t table_of(uint8_t call)
{
    const uint16_t tables[] = {[UPPER_CASE] = bios_at_dos_upper_case,
                               [NAME_UPPER_CASE] = bios_at_dos_upper_case,
                               [NAME_CHARACTERS] = bios_at_dos_name_characters,
                               [COLLATION] = bios_at_dos_collation,
                               [LEAD_BYTES] = bios_at_dos_lead_bytes};
    return call < G_N_ELEMENTS(tables) ? tables[call] : 0;
}

/* Other countries need NLSFUNC, and without it MS-DOS gives error 1 for them too. */
static enum dos_status describe(struct dos *dos, uint8_t call)
{
    struct dos_registers *regs = &dos->regs;
    if (regs->cx < ANSWER_SIZE || (regs->dx != CURRENT && regs->dx != COUNTRY_USA) ||
        (regs->bx != CURRENT && regs->bx != CODE_PAGE) || (call != GENERAL && !table_of(call)))
        return DOS_BAD_FUNCTION;
    uint8_t answer[GENERAL_FORMATS + FORMATS_SIZE] = {call};
    if (call == GENERAL) {
        regs->cx = MIN(regs->cx, sizeof answer);
        dos_put_word(answer + 1, regs->cx - GENERAL_HEADER);
        dos_put_word(answer + GENERAL_HEADER, COUNTRY_USA);
        dos_put_word(answer + GENERAL_HEADER + 2, CODE_PAGE);
        put_formats(answer + GENERAL_FORMATS);
    } else {
        regs->cx = ANSWER_SIZE;
        dos_put_word(answer + 1, table_of(call));
        dos_put_word(answer + 3, DOS_ROM_SEGMENT);
    }
    dos_write(dos, dos_linear(regs->es, regs->di), answer, regs->cx);
    regs->ax = CODE_PAGE;
    return DOS_OK;
}

enum dos_status dos_country_tables(struct dos *dos)
{
    enum { NO, YES, NEITHER };
    uint8_t call = dos_low(dos->regs.ax), letter = capital(dos_low(dos->regs.dx));
    switch (call) {
    case CAPITALISE_CHARACTER:
    case CAPITALISE_CHARACTER | FOR_NAMES:
        dos->regs.dx = dos_word(dos_high(dos->regs.dx), letter);
        return DOS_OK;
    case CAPITALISE_COUNTED:
    case CAPITALISE_COUNTED | FOR_NAMES:
        return capitalise(dos, true);
    case CAPITALISE_STRING:
    case CAPITALISE_STRING | FOR_NAMES:
        return capitalise(dos, false);
    case YES_OR_NO:
        letter = (uint8_t)g_ascii_toupper((char)dos_low(dos->regs.dx));
        dos->regs.ax = letter == 'Y' ? YES : letter == 'N' ? NO : NEITHER;
        return DOS_OK;
    default:
        return describe(dos, call);
    }
}

enum dos_status dos_code_page(struct dos *dos)
{
    if (dos_low(dos->regs.ax) != 1)
        return dos->regs.bx == CODE_PAGE ? DOS_OK : DOS_FILE_NOT_FOUND;
    dos->regs.bx = dos->regs.dx = CODE_PAGE;
    return DOS_OK;
}

enum dos_status dos_double_bytes(struct dos *dos)
{
    if (dos_low(dos->regs.ax))
        return dos_answer_in_al(dos, FAILED);
    dos->regs.ds = DOS_ROM_SEGMENT;
    dos->regs.si = bios_at_dos_lead_bytes + LENGTH_SIZE;
    return DOS_OK;
}

/* The commands that show and change values and memory. */
#include <inttypes.h>
#include <string.h>

#include "emu/front/cli/debug/session.h"

enum { BYTES_IN_ROW = 16, LONGEST_STRING = 256, DEFAULT_BYTES = 16 };

static const char UNITS[] = "bhwg"; /* 1, 2, 4 and 8 bytes, as in gdb */

static int64_t signed_value(const struct expression_value *value)
{
    unsigned spare = value->size ? 64 - 8 * value->size : 0;
    return (int64_t)((uint64_t)value->number << spare) >> spare;
}

static char *binary_text(uint64_t number, unsigned bits)
{
    GString *text = g_string_new(NULL);
    for (; number || text->len < MAX(bits, 1); number >>= 1)
        g_string_prepend_c(text, number & 1 ? '1' : '0');
    return g_string_free(text, false);
}

static char *usual_text(const struct expression_value *value)
{
    int64_t number = value->number;
    if (value->is_real)
        return g_strdup_printf("%.18Lg", value->real);
    if (number < 0 && !value->size)
        return g_strdup_printf("-0x%" PRIX64 " (%" PRId64 ")", -(uint64_t)number, number);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "0x%0*" PRIX64 " (%" PRIu64, 2 * (int)value->size, number, number);
    if (value->has_segment)
        g_string_append_printf(text, ", at %s",
                               far_text((struct far_address){value->segment, number}).text);
    else if (signed_value(value) < 0)
        g_string_append_printf(text, ", %" PRId64, signed_value(value));
    return g_string_free(g_string_append_c(text, ')'), false);
}

/* The bits of a dword or a qword are taken as a float or a double. */
static char *real_text(const struct expression_value *value)
{
    union {
        int64_t bits;
        float narrow;
        double wide;
    } real = {value->number};
    if (value->is_real || value->size < sizeof real.narrow)
        return g_strdup_printf("%.18Lg", value->is_real ? value->real : signed_value(value));
    return value->size == sizeof real.narrow ? g_strdup_printf("%.9g", (double)real.narrow)
                                             : g_strdup_printf("%.17g", real.wide);
}

char *data_text(const struct expression_value *value, char format)
{
    switch (format) {
    case 'x':
        return g_strdup_printf("0x%0*" PRIX64, 2 * (int)value->size, value->number);
    case 'd':
        return g_strdup_printf("%" PRId64, signed_value(value));
    case 'u':
        return g_strdup_printf("%" PRIu64, value->number);
    case 'o':
        return g_strdup_printf("%#" PRIo64, value->number);
    case 'f':
        return real_text(value);
    case 't':
        return binary_text(value->number, 8 * value->size);
    case 'c':
        return g_ascii_isprint(value->number) ? g_strdup_printf("'%c'", (char)value->number)
                                              : g_strdup_printf("0x%02X", (uint8_t)value->number);
    default:
        return usual_text(value);
    }
}

struct format {
    unsigned count;
    char letter, unit;
};

/* gdb's /NFU. Only what is given changes. */
static bool take_format(const char **text, const char *letters, struct format *format,
                        GError **error)
{
    if (**text != '/')
        return true;
    char *next = (char *)*text + 1;
    uint64_t count = g_ascii_isdigit(*next) ? g_ascii_strtoull(next, &next, 10) : format->count;
    if (count > TARGET_SEGMENT_SIZE)
        return base_fail(error, BASE_ERROR_LIMIT, "the count can be at most %d",
                         TARGET_SEGMENT_SIZE);
    format->count = count;
    for (; g_ascii_isalpha(*next); next++) {
        if (!strchr(letters, *next))
            return base_fail(error, BASE_ERROR_INPUT, "there is no format /%c; use one of %s",
                             *next, letters);
        *(strchr(UNITS, *next) ? &format->unit : &format->letter) = *next;
    }
    *text = next + strspn(next, " \t");
    return true;
}

/* ---- print and set ---- */

static bool show_value(const struct session *session, const struct expression *expression,
                       char format, GError **error)
{
    struct expression_value value;
    if (!expression_evaluate(expression, &value, error))
        return false;
    g_autofree char *text = data_text(&value, format);
    session_print(session, "%s = %s\n", expression_text(expression), text);
    return true;
}

static bool print(struct session *session, const char *text, GError **error)
{
    struct format format = {0};
    if (!take_format(&text, "xduotcf", &format, error))
        return false;
    do {
        g_autoptr(Expression) expression =
            expression_parse(session->target, text, EXPRESSION_VALUE, &text, error);
        if (!expression || (*text != ',' && !command_end(text, error)) ||
            !show_value(session, expression, format.letter, error))
            return false;
    } while (command_take(&text, ","));
    return true;
}

static bool set(struct session *session, const char *text, GError **error)
{
    if (habit_is_idle_setting(text))
        return true;
    const char *rest = text;
    if ((command_take(&rest, "var") || command_take(&rest, "variable")) && *rest != '=')
        text = rest;
    g_autoptr(Expression) place =
        expression_parse(session->target, text, EXPRESSION_VALUE, &text, error);
    if (!place)
        return false;
    if (!command_take(&text, "="))
        return base_fail(error, BASE_ERROR_INPUT, "expected = and a value, as in: set ax = 13h");
    g_autoptr(Expression) source =
        expression_parse(session->target, text, EXPRESSION_VALUE, NULL, error);
    struct expression_value value;
    if (!source || !expression_evaluate(source, &value, error))
        return false;
    bool in_past = machine_replaying(session->target->machine);
    if (!in_past && machine_exit_code(session->target->machine) >= 0)
        return base_fail(error, BASE_ERROR_INPUT, "the program has exited; go backwards first");
    if (!expression_assign(place, &value, error))
        return false;
    debugger_edited(session->debugger);
    if (in_past)
        session_print(session,
                      "The run takes a new course here, and what came after is forgotten.\n");
    stop_remember(session);
    screen_show(session);
    return show_value(session, place, 0, error);
}

/* ---- x ---- */

static uint8_t next_byte(struct session *session)
{
    uint8_t byte = machine_peek(session->target->machine, far_linear(session->next_examined));
    session->next_examined.offset++;
    return byte;
}

static void examine_row(struct session *session, unsigned count, unsigned size, char letter)
{
    char characters[BYTES_IN_ROW + 1] = {0};
    for (unsigned item = 0; item < count; item++) {
        uint64_t number = 0;
        for (unsigned i = 0; i < size; i++)
            number |= (uint64_t)next_byte(session) << 8 * i;
        characters[item] = g_ascii_isprint(number) ? (char)number : '.';
        g_autofree char *text =
            data_text(&(struct expression_value){.number = (int64_t)number, .size = size}, letter);
        if (letter == 'x')
            session_print(session, " %s", text + strlen("0x"));
        else
            session_print(session, " %*s", 2 * (int)size + 2, text);
    }
    session_print(session, letter == 'x' && size == 1 ? "  %s\n" : "\n", characters);
}

char *data_string(const struct session *session, struct far_address address)
{
    GString *text = g_string_new(NULL);
    for (uint8_t byte = 1; byte && byte != '$' && text->len < LONGEST_STRING; address.offset++) {
        byte = machine_peek(session->target->machine, far_linear(address));
        g_string_append_c(text, (char)byte);
    }
    return g_string_free(text, false);
}

static void examine_string(struct session *session)
{
    g_autofree char *text = data_string(session, session->next_examined);
    size_t length = strlen(text);
    session->next_examined.offset += length + (length < LONGEST_STRING && !strchr(text, '$'));
    g_autofree char *escaped = g_strescape(text, NULL);
    session_print(session, " \"%s\"\n", escaped);
}

static void examine_items(struct session *session)
{
    unsigned size = 1U << (strchr(UNITS, session->examine_unit) - UNITS);
    for (unsigned left = session->examine_count, done = 1; left && !cli_interrupted();
         left -= done) {
        if (session->examine_format == 'i') {
            session->next_examined.offset += code_show_instruction(session, session->next_examined);
            continue;
        }
        session_print(session, "%s ", far_text(session->next_examined).text);
        if (session->examine_format == 's') {
            examine_string(session);
        } else {
            done = MIN(left, BYTES_IN_ROW / size);
            examine_row(session, done, size, session->examine_format);
        }
    }
}

static bool examine(struct session *session, const char *text, GError **error)
{
    struct format format = {0};
    if (!take_format(&text, "xduotcfsibhwg", &format, error))
        return false;
    if (*text || !session->examine_unit) {
        g_autoptr(Expression) place =
            expression_parse(session->target, text, EXPRESSION_ADDRESS, NULL, error);
        unsigned size;
        if (!place || !expression_address(place, format.letter == 'i' ? CPU_CS : CPU_DS,
                                          &session->next_examined, &size, error))
            return false;
        if (format.letter == 'f')
            size = MAX(size, sizeof(float));
        session->examine_unit = UNITS[size && format.letter != 'c' ? g_bit_storage(size) - 1 : 0];
        session->examine_format = 'x';
        session->examine_count = format.letter || format.unit ? 1 : DEFAULT_BYTES / MAX(size, 1);
    }
    session->examine_unit = format.unit ? format.unit : session->examine_unit;
    session->examine_format = format.letter ? format.letter : session->examine_format;
    session->examine_count = format.count ? format.count : session->examine_count;
    examine_items(session);
    return true;
}

const struct command data_commands[] = {
    {"print", "p pr pri prin output", print, "[/xduotcf] EXPRESSION",
     "Show values, in hexadecimal first",
     "Expressions have C's operators, and these:\n"
     "  19  0x13  13h  'a'  1.5     numbers\n"
     "  ax  $ax  al  eax  cf  st0   registers and flags; pc is CS:IP\n"
     "  score  &score  draw         a variable's contents, its address, and a label's\n"
     "  [bx+2]  byte [es:di]        memory, as in NASM\n"
     "  *(char*)si  {short}0x200    memory, as in gdb\n"
     "  es:di  A000:0140            addresses; two groups of four digits are hexadecimal\n"
     "  signed(al)  pixel(x, y)     a signed value, and the colour on the screen\n"
     "  $clock  $frame  $line  $dot the time and the beam\n",
     COMMAND_MONITOR},
    {"x", "", examine, "[/NFU] ADDRESS", "Show memory",
     "N is a count. F is x, d, u, o, t (binary), c, f (real), s (string) or i (instruction).\n"
     "U is b, h, w or g for 1, 2, 4 or 8 bytes, as in gdb.\n"
     "A number below 10000h is in DS, and a larger one linear.\n",
     COMMAND_GOES_ON | COMMAND_MONITOR},
    {"set", "", set, "PLACE = VALUE", "Change a register, a variable or [memory]",
     "In the past, this gives the run a new course: its old future is forgotten.\n", 0},
    {0},
};

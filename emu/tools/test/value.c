/* Works out what an operand is worth now. */
#include <float.h>
#include <inttypes.h>
#include <string.h>

#include "emu/tools/test/trial.h"

static uint64_t width_mask(unsigned width)
{
    return width && width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
}

/* ---- Registers ---- */

bool value_of_register(struct trial *trial, const struct register_file *registers, const char *name,
                       struct value *value)
{
    const struct register_name *which = register_find(name);
    trial->read_clocks |= register_is_clock(name);
    if (register_is_clock(name))
        *value = (struct value){.bits = registers->clock - trial->checkpoint.clock};
    else if (!which || which->kind == REGISTER_IP)
        return trial_fail(trial, "there is no register %s", name);
    else if (which->kind != REGISTER_ST) /* the 387's depth is a count, which fits any operand */
        *value = (struct value){
            register_in_file(registers, which),
            .width = which->kind == REGISTER_FPU && which->bits < 16 ? 0 : which->bits};
    else if (x87_st_tag(&registers->x87, which->index) == X87_TAG_EMPTY)
        return trial_fail(trial, "%s is empty", name);
    else
        *value = (struct value){.is_real = true, .real = x87_st(&registers->x87, which->index)};
    return true;
}

/* ---- Memory ---- */

static struct far_address effective_address(const struct trial *trial,
                                            const struct operand *operand)
{
    uint32_t offset = operand->number;
    if (operand->base != OPERAND_NO_REGISTER)
        offset += trial->now.general[operand->base];
    if (operand->index != OPERAND_NO_REGISTER)
        offset += trial->now.general[operand->index] * operand->scale;
    return (struct far_address){trial->now.segments[operand->segment], offset};
}

uint8_t value_peek(const struct trial *trial, struct far_address address, uint32_t distance)
{
    return machine_peek(trial->machine, machine_linear(address.segment, address.offset + distance));
}

static unsigned stated_width(const char *text)
{
    static const char *const sizes[] = {"byte", "word", "dword", "qword"};
    for (unsigned i = 0; i < G_N_ELEMENTS(sizes); i++) {
        size_t length = strlen(sizes[i]);
        if (g_ascii_strncasecmp(text, sizes[i], length) == 0 && strchr(" \t[", text[length]))
            return 8U << i;
    }
    return 0;
}

/* ---- Any operand ---- */

/* NASM has already turned a number with a point into the bits of a double. */
static struct value read_number(const struct operand *operand)
{
    struct value value = {.bits = operand->number};
    char *end;
    double real = g_ascii_strtod(operand->text, &end), assembled;
    memcpy(&assembled, &operand->number, sizeof assembled);
    value.is_real = !*end && strpbrk(operand->text, ".eE") && real == assembled;
    value.real = real;
    return value;
}

/* Memory of no stated size is `width` bits. If that is 0 too, it is left unread. */
static bool read_value(struct trial *trial, size_t index, unsigned width, struct value *value)
{
    const struct operand *operand = record_operand(trial->record, index);
    if (operand->type == OPERAND_REGISTER)
        return value_of_register(trial, &trial->now, operand->text, value);
    if (operand->type != OPERAND_MEMORY) {
        *value = read_number(operand);
        return true;
    }
    unsigned stated = stated_width(operand->text);
    *value = (struct value){.width = stated ? stated : width};
    struct far_address address = effective_address(trial, operand);
    for (unsigned i = 0; i < value->width / 8; i++)
        value->bits |= (uint64_t)value_peek(trial, address, i) << 8 * i;
    return true;
}

static bool make_real(struct trial *trial, const struct operand *operand, struct value *value)
{
    if (value->is_real)
        return true;
    value->is_real = true;
    if (operand->type != OPERAND_MEMORY) {
        value->real = (int64_t)value->bits;
    } else if (value->width == 32) {
        float real;
        memcpy(&real, &(uint32_t){value->bits}, sizeof real);
        value->real = real;
    } else if (value->width == 64) {
        double real;
        memcpy(&real, &value->bits, sizeof real);
        value->real = real;
    } else {
        return trial_fail(trial, "write dword or qword before %s to read a real number",
                          operand->text);
    }
    return true;
}

bool value_real(struct trial *trial, size_t index, long double *real)
{
    struct value value = {0};
    if (!read_value(trial, index, 0, &value) ||
        !make_real(trial, record_operand(trial->record, index), &value))
        return false;
    *real = value.real;
    return true;
}

/* Gives a number the width of `other`, in which it may be written signed or unsigned. */
static bool fit(struct trial *trial, const struct operand *operand, struct value *value,
                const struct value *other)
{
    if (operand->type == OPERAND_MEMORY && value->width < 8)
        return trial_fail(trial, "write byte, word or dword before %s", operand->text);
    if (value->width || !other->width)
        return true;
    uint64_t mask = width_mask(other->width);
    bool negative = other->width > 1 && (value->bits | mask >> 1) == UINT64_MAX;
    if (value->bits > mask && !negative)
        return trial_fail(trial, "%s does not fit in %u bit%s", operand->text, other->width,
                          other->width > 1 ? "s" : "");
    *value = (struct value){.bits = value->bits & mask, .width = other->width};
    return true;
}

bool value_pair(struct trial *trial, size_t first, bool as_reals, struct value pair[2])
{
    const struct operand *left = record_operand(trial->record, first), *right = left + 1;
    if (!read_value(trial, first, 0, &pair[0]) ||
        !read_value(trial, first + 1, pair[0].width, &pair[1]) ||
        !read_value(trial, first, pair[1].width, &pair[0]))
        return false;
    if (as_reals || pair[0].is_real || pair[1].is_real)
        return make_real(trial, left, &pair[0]) && make_real(trial, right, &pair[1]);
    if (!fit(trial, left, &pair[0], &pair[1]) || !fit(trial, right, &pair[1], &pair[0]))
        return false;
    return pair[0].width == pair[1].width ||
           trial_fail(trial, "%s has %u bits and %s has %u; compare operands of one size",
                      left->text, pair[0].width, right->text, pair[1].width);
}

bool value_index(struct trial *trial, size_t index, uint32_t most, uint32_t *number)
{
    struct value value = {0};
    if (!read_value(trial, index, most > UINT8_MAX ? 16 : 8, &value))
        return false;
    *number = value.bits;
    return (!value.is_real && value.bits <= most) ||
           trial_fail(trial, "%s is %s, where a number from 0 to %" PRIu32 " is needed",
                      record_operand(trial->record, index)->text, value_text(&value).text, most);
}

bool value_address(struct trial *trial, size_t index, struct far_address *address)
{
    const struct operand *operand = record_operand(trial->record, index);
    if (operand->type == OPERAND_MEMORY) {
        *address = effective_address(trial, operand);
        return true;
    }
    uint32_t offset = 0;
    bool valid = value_index(trial, index, UINT16_MAX, &offset);
    *address = (struct far_address){trial->now.segments[CPU_DS], offset};
    return valid;
}

struct value_text value_text(const struct value *value)
{
    struct value_text result;
    uint64_t mask = width_mask(value->width);
    char sign[32] = "";
    if (value->bits > mask >> 1)
        g_snprintf(sign, sizeof sign, ", %" PRId64, (int64_t)(value->bits | ~mask));
    if (value->is_real)
        (void)snprintf(result.text, sizeof result.text, "%.*Lg", LDBL_DIG, value->real);
    else if (value->width <= 1)
        g_snprintf(result.text, sizeof result.text, "%" PRId64, (int64_t)value->bits);
    else
        g_snprintf(result.text, sizeof result.text, "%" PRIu64 " (%0*" PRIX64 "h%s)", value->bits,
                   (int)value->width / 4, value->bits, sign);
    return result;
}

/* The log of port writes, stubs for port reads, and keys. */
#include <string.h>

#include "emu/tools/test/trial.h"

enum { MAX_LOGGED_WRITES = 1 << 16 };

/* The ROM's writes, as in a timer tick, are not the program's. */
void port_log_write(void *context, const struct machine_access *access)
{
    struct trial *trial = context;
    if (!access->write || access->instruction >= MACHINE_ROM_START)
        return;
    struct port_write write = {access->address, access->value};
    if (trial->port_write_count++ < MAX_LOGGED_WRITES)
        g_array_append_val(trial->port_writes, write);
}

static struct value_text write_text(const struct port_write *write)
{
    struct value_text result = {"no more"};
    if (write)
        g_snprintf(result.text, sizeof result.text, "%u (%02Xh) to port %Xh", write->value,
                   write->value, write->port);
    return result;
}

static bool read_write(struct trial *trial, size_t index, struct port_write *write)
{
    uint32_t port, value;
    if (!value_index(trial, 2 * index, UINT16_MAX, &port) ||
        !value_index(trial, 2 * index + 1, UINT8_MAX, &value))
        return false;
    *write = (struct port_write){port, value};
    return true;
}

static bool ports_are(struct trial *trial)
{
    size_t count = trial->record->operands->len / 2;
    if (trial->record->operands->len % 2)
        return trial_fail(trial, "ASSERT_PORTS takes pairs of a port and a byte");
    for (size_t i = 0; i < MAX(count, trial->port_write_count); i++) {
        struct port_write expected = {0};
        if (i < count && !read_write(trial, i, &expected))
            return false;
        const struct port_write *got =
            i < trial->port_writes->len ? &g_array_index(trial->port_writes, struct port_write, i)
                                        : NULL;
        if (i >= count || !got || got->port != expected.port || got->value != expected.value)
            return trial_fail(trial, "port write %zu: expected %s, got %s (%zu writes in all)",
                              i + 1, write_text(i < count ? &expected : NULL).text,
                              write_text(got).text, trial->port_write_count);
    }
    return true;
}

void port_apply_stub(void *context, uint16_t port, uint8_t *value)
{
    struct trial *trial = context;
    GByteArray *bytes = g_hash_table_lookup(trial->stubs, GUINT_TO_POINTER(port));
    if (!bytes || !bytes->len)
        return;
    *value = bytes->data[0];
    if (bytes->len > 1)
        g_byte_array_remove_index(bytes, 0);
}

static bool stub(struct trial *trial)
{
    uint32_t port, value;
    if (!value_index(trial, 0, UINT16_MAX, &port))
        return false;
    GByteArray *bytes = g_byte_array_new();
    g_hash_table_insert(trial->stubs, GUINT_TO_POINTER(port), bytes);
    for (size_t i = 1; i < trial->record->operands->len; i++) {
        if (!value_index(trial, i, UINT8_MAX, &value))
            return false;
        g_byte_array_append(bytes, &(uint8_t){value}, 1);
    }
    return true;
}

static bool key(struct trial *trial)
{
    enum { LAST_KEY = MACHINE_KEY_EXTENDED | 0x7F, COST_OF_A_KEY = 1 << 14 };
    uint32_t code;
    if (!value_index(trial, 0, LAST_KEY, &code) || !trial_spend(trial, COST_OF_A_KEY))
        return false;
    machine_key_at_once(trial->machine, code, strcmp(trial->record->kind, "press") == 0);
    return true;
}

const struct action port_actions[] = {
    {"ports", ports_are, 0, ACTION_ASSERTS},
    {"stub", stub, 1, ACTION_PREPARES},
    {"press", key, 1, ACTION_PREPARES},
    {"release", key, 1, ACTION_PREPARES},
    {0},
};

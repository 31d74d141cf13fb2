/* The log of port writes, stubs for port reads, and keys. */
#include <string.h>

#include "emu/tools/test/trial.h"

enum { MAX_LOGGED_WRITES = 1 << 16 };

/* The ROM's writes, as in a timer tick, are not the program's. */
static void log_write(struct trial *trial, const struct machine_access *access)
{
    if (access->instruction >= MACHINE_ROM_START)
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
    GBytes *bytes = g_hash_table_lookup(trial->stubs, GUINT_TO_POINTER(port));
    if (bytes && g_bytes_get_size(bytes))
        *value = *(const uint8_t *)g_bytes_get_data(bytes, NULL);
}

/* A stub moves on here, since a replay has this hook but not port_apply_stub(). */
void port_follow(void *context, const struct machine_access *access)
{
    struct trial *trial = context;
    void *port = GUINT_TO_POINTER(access->address);
    GBytes *bytes = g_hash_table_lookup(trial->stubs, port);
    if (access->write)
        log_write(trial, access);
    else if (bytes && g_bytes_get_size(bytes) > 1)
        g_hash_table_insert(trial->stubs, port,
                            g_bytes_new_from_bytes(bytes, 1, g_bytes_get_size(bytes) - 1));
}

static bool stub(struct trial *trial)
{
    uint32_t port, value;
    if (!value_index(trial, 0, UINT16_MAX, &port))
        return false;
    size_t count = trial->record->operands->len - 1;
    g_autofree uint8_t *bytes = g_malloc(count);
    for (size_t i = 0; i < count; i++) {
        if (!value_index(trial, i + 1, UINT8_MAX, &value))
            return false;
        bytes[i] = value;
    }
    g_hash_table_insert(trial->stubs, GUINT_TO_POINTER(port), g_bytes_new(bytes, count));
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

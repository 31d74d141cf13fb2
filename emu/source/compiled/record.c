#include "emu/source/compiled/record.h"

#include "emu/base/file.h"

enum { STRING_BLOCK = 4096 };

struct record *record_new(void)
{
    struct record *record = g_new0(struct record, 1);
    record->strings = g_string_chunk_new(STRING_BLOCK);
    record->segments = g_array_new(false, false, sizeof(struct record_segment));
    record->names = g_array_new(false, false, sizeof(struct record_name));
    record->lines = g_array_new(false, false, sizeof(struct record_line));
    record->tables = g_array_new(false, false, sizeof(struct record_table));
    record->ends = g_array_new(false, false, sizeof(uint32_t));
    return record;
}

void record_free(struct record *record)
{
    g_string_chunk_free(record->strings);
    g_array_unref(record->segments);
    g_array_unref(record->names);
    g_array_unref(record->lines);
    g_array_unref(record->tables);
    g_array_unref(record->ends);
    g_free(record);
}

enum record_language record_language_of(const char *file)
{
    if (file_has_any_extension(file, ".c .h .cpp .cc .cxx .hpp .cas"))
        return RECORD_C;
    return file_has_extension(file, ".pas") ? RECORD_PASCAL : RECORD_ASSEMBLY;
}

int record_by_address(const void *one, const void *other)
{
    uint32_t a = *(const uint32_t *)one, b = *(const uint32_t *)other;
    return (a > b) - (a < b);
}

void record_sort(struct record *record)
{
    g_array_sort(record->segments, record_by_address);
    g_array_sort(record->names, record_by_address);
    g_array_sort(record->ends, record_by_address);
    g_array_sort(record->lines, record_by_address);
    /* Of several lines at one address, the earlier ones made no code. */
    struct record_line *lines = (struct record_line *)record->lines->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < record->lines->len; i++)
        if (i + 1 == record->lines->len || lines[i + 1].address != lines[i].address)
            lines[kept++] = lines[i];
    g_array_set_size(record->lines, kept);
}

const void *record_from(GArray *array, uint32_t address)
{
    size_t width = g_array_get_element_size(array), low = 0;
    for (size_t high = array->len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (record_by_address(array->data + middle * width, &address) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < array->len ? array->data + low * width : NULL;
}

uint32_t record_next(GArray *array, uint32_t address)
{
    const uint32_t *found = record_from(array, address);
    return found ? *found : UINT32_MAX;
}

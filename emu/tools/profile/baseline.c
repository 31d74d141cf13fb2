#include "emu/tools/profile/baseline.h"

#include <stdlib.h>
#include <string.h>

#include "emu/base/file.h"
#include "emu/tools/profile/formats.h"

static const char *const routine_fields[] = {"calls", "self_clocks", "total_clocks"};

static bool is_count(const json_t *value)
{
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

static bool is_routine(const json_t *routine)
{
    bool whole = json_is_string(json_object_get(routine, "name"));
    for (size_t i = 0; i < G_N_ELEMENTS(routine_fields); i++)
        whole = whole && is_count(json_object_get(routine, routine_fields[i]));
    return whole;
}

static bool check(const json_t *baseline, GError **error)
{
    json_int_t version = json_integer_value(json_object_get(baseline, "version"));
    if (version > PROFILE_JSON_VERSION) {
        return base_fail(error, BASE_ERROR_INPUT,
                         "a profile of version %" JSON_INTEGER_FORMAT
                         ", which a later emu13 wrote; make it again with this one",
                         version);
    }
    const json_t *routines = json_object_get(baseline, "routines");
    bool whole = is_count(json_object_get(baseline, "clocks")) && json_is_array(routines);
    for (size_t i = 0; whole && i < json_array_size(routines); i++)
        whole = is_routine(json_array_get(routines, i));
    return whole || base_fail(error, BASE_ERROR_INPUT,
                              "not a profile: its clocks or routines are missing; make one with "
                              "`emu13 profile PROGRAM --json > FILE`");
}

json_t *baseline_parse(const char *text, size_t size, GError **error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t start = strlen(byte_order_mark);
    if (size < start || memcmp(text, byte_order_mark, start) != 0)
        start = 0;
    json_error_t problem;
    json_t *baseline = json_loadb(text + start, size - start, 0, &problem);
    if (!baseline) {
        g_autofree char *cause = g_strescape(problem.text, NULL);
        base_fail(error, BASE_ERROR_INPUT,
                  "not JSON in UTF-8 (line %d: %s); make a baseline with "
                  "`emu13 profile PROGRAM --json > FILE`",
                  problem.line, cause);
    } else if (!check(baseline, error)) {
        g_clear_pointer(&baseline, json_decref);
    }
    return baseline;
}

json_t *baseline_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, BASELINE_MAX_SIZE, error);
    if (!bytes)
        return NULL;
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size);
    json_t *baseline = baseline_parse(size ? text : "", size, error);
    if (!baseline)
        g_prefix_error(error, "%s: ", path);
    return baseline;
}

/* {"before", "after", "change"}, or NULL unless both are numbers. */
static json_t *pair(json_t *before, json_t *after)
{
    if (!json_is_number(before) || !json_is_number(after))
        return NULL;
    json_t *change = is_count(before) && is_count(after)
                         ? json_integer(json_integer_value(after) - json_integer_value(before))
                         : json_real(json_number_value(after) - json_number_value(before));
    return json_pack("{sO sO so}", "before", before, "after", after, "change", change);
}

static void add_pair(json_t *object, const char *key, const json_t *before, const json_t *after,
                     const char *field)
{
    json_object_set_new(object, key,
                        pair(json_object_get(before, field), json_object_get(after, field)));
}

static json_t *compare_routine(const char *name, const json_t *before, const json_t *after)
{
    const char *state = !before ? "new" : !after ? "gone" : "kept";
    json_t *change = json_pack("{ss ss}", "name", name, "state", state), *zero = json_integer(0);
    for (size_t i = 0; i < G_N_ELEMENTS(routine_fields); i++) {
        const char *field = routine_fields[i];
        json_object_set_new(change, field,
                            pair(before ? json_object_get(before, field) : zero,
                                 after ? json_object_get(after, field) : zero));
    }
    json_decref(zero);
    return change;
}

static json_int_t size_of_change(const json_t *routine)
{
    return llabs(
        json_integer_value(json_object_get(json_object_get(routine, "self_clocks"), "change")));
}

static int by_falling_change(const void *one, const void *other)
{
    json_int_t a = size_of_change(*(json_t *const *)one),
               b = size_of_change(*(json_t *const *)other);
    return (b > a) - (b < a);
}

static json_t *by_name(const json_t *report)
{
    json_t *index = json_object(), *routines = json_object_get(report, "routines");
    for (size_t i = 0; i < json_array_size(routines); i++) {
        json_t *routine = json_array_get(routines, i);
        json_object_set(index, json_string_value(json_object_get(routine, "name")), routine);
    }
    return index;
}

static json_t *compare_routines(const json_t *baseline, const json_t *report)
{
    json_t *before = by_name(baseline), *after = by_name(report), *routine;
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    const char *name;
    json_object_foreach(after, name, routine)
    {
        g_ptr_array_add(changes, compare_routine(name, json_object_get(before, name), routine));
    }
    json_object_foreach(before, name, routine)
    {
        if (!json_object_get(after, name))
            g_ptr_array_add(changes, compare_routine(name, routine, NULL));
    }
    json_decref(before);
    json_decref(after);
    g_ptr_array_sort(changes, by_falling_change);
    json_t *array = json_array();
    for (unsigned i = 0; i < changes->len; i++)
        json_array_append_new(array, g_ptr_array_index(changes, i));
    return array;
}

json_t *baseline_compare(json_t *baseline, json_t *report)
{
    json_t *machine = json_object_get(baseline, "machine");
    json_t *comparison = json_pack("{sO? sb}", "machine", machine, "same_machine",
                                   json_equal(machine, json_object_get(report, "machine")));
    add_pair(comparison, "clocks", baseline, report, "clocks");
    const json_t *before = json_object_get(baseline, "frames");
    const json_t *after = json_object_get(report, "frames");
    if (json_integer_value(json_object_get(before, "count")) > 0 &&
        json_integer_value(json_object_get(after, "count")) > 0) {
        add_pair(comparison, "frames_per_second", before, after, "per_second");
        add_pair(comparison, "missed_retraces", before, after, "missed_retraces");
        add_pair(comparison, "mean_work", json_object_get(before, "work"),
                 json_object_get(after, "work"), "mean");
    }
    json_object_set_new(comparison, "routines", compare_routines(baseline, report));
    return comparison;
}

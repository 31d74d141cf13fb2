/* The file of --baseline. One that is accepted can be compared. */
#include <stdint.h>
#include <stdlib.h>

#include "emu/tools/profile/baseline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    json_t *baseline = baseline_parse((const char *)data, size, &error);
    if (!baseline == !error)
        abort();
    if (!baseline)
        return 0;
    json_t *report = json_pack("{si s[{ss si si si}]}", "clocks", 9, "routines", "name", "a",
                               "calls", 1, "self_clocks", 9, "total_clocks", 9);
    json_t *comparisons[] = {baseline_compare(baseline, report),
                             baseline_compare(baseline, baseline)};
    for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++) {
        if (!json_is_array(json_object_get(comparisons[i], "routines")))
            abort();
        json_decref(comparisons[i]);
    }
    json_decref(report);
    json_decref(baseline);
    return 0;
}

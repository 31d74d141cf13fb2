#include "emu/tools/profile/stray.h"

#include <string.h>

bool stray_is_void(const struct profile_recorder *recorder, const struct site *site)
{
    return (site->code[0] == 0 || site->code[0] == UINT8_MAX) &&
           memcmp(site->code, site->code + 1, sizeof site->code - 1) == 0 &&
           site->address - recorder->file_address >= source_size(recorder->source);
}

struct profile_stray stray_trace(const struct analysis *analysis)
{
    const struct profile_recorder *recorder = analysis->recorder;
    for (const struct cell *cell = recorder->void_cell; cell;) {
        const struct cell *before = cell->from ? cell->from : cell->context->caller;
        if (!before || !stray_is_void(recorder, before->site))
            return (struct profile_stray){
                .from = before ? analysis->instruction_of[before->index]->line : NULL,
                .to = analysis->instruction_of[cell->index]->line,
                .ran_off =
                    before && before->next == cell &&
                    analysis_offset(analysis, before->address) < source_size(recorder->source),
            };
        cell = before;
    }
    return (struct profile_stray){0};
}

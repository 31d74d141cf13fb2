/* What can be told of a routine without running it. */
#include <string.h>

#include "emu/base/bytes.h"
#include "emu/source/disassembly.h"
#include "emu/target/load.h"
#include "emu/tools/time/routine.h"

enum { NEAR_BRANCH_LENGTH = 3 }; /* or more; a short one has 2 */

uint32_t routine_segment_start(const struct source *source, uint32_t offset)
{
    return target_is_flat(source) ? -source_origin(source) : source_segment_start(source, offset);
}

static struct disassembly decode(const struct source *source, uint32_t offset)
{
    return disassemble(source_bytes(source) + offset, source_size(source) - offset,
                       (uint16_t)(offset - routine_segment_start(source, offset)), false, NULL);
}

static uint32_t jump_offset(const struct source *source, uint32_t offset,
                            const struct disassembly *instruction)
{
    uint32_t target = routine_segment_start(source, offset) + instruction->target;
    return target_is_flat(source) ? (uint16_t)target : target;
}

/* In an .EXE's file, the segment of a far jump counts from the end of the header. */
static bool find_far_jump(const struct source *source, uint32_t offset, uint32_t *target)
{
    enum { OPCODE_FAR_JUMP = 0xEA, LENGTH = 5 };
    const uint8_t *code = source_bytes(source) + offset;
    if (target_is_flat(source) || *code != OPCODE_FAR_JUMP || source_size(source) - offset < LENGTH)
        return false;
    *target =
        source_header_size(source) + machine_linear(bytes_word(code + 3), bytes_word(code + 1));
    return true;
}

void routine_follow(const struct source *source, struct routine_part *part)
{
    g_autofree bool *seen = g_new0(bool, source_size(source));
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_val(pending, part->entry);
    for (unsigned i = 0; i < pending->len; i++) {
        uint32_t offset = g_array_index(pending, uint32_t, i);
        if (offset >= source_size(source) || offset == part->end || seen[offset])
            continue;
        seen[offset] = true;
        struct disassembly instruction = decode(source, offset);
        uint32_t next = offset + instruction.length;
        uint32_t target = jump_offset(source, offset, &instruction);
        bool direct = instruction.relative || find_far_jump(source, offset, &target);
        bool returns = instruction.flow >= DISASSEMBLY_RETURN;
        part->bytes += instruction.length;
        part->returns |= returns;
        part->far |= instruction.flow == DISASSEMBLY_FAR_RETURN;
        if (direct && instruction.flow != DISASSEMBLY_CALL)
            g_array_append_val(pending, target);
        /* A computed jump is taken to lead into the code after it, as into an unrolled loop. */
        const struct source_span *after = source_span_at(source, next);
        bool leaves = instruction.flow == DISASSEMBLY_JUMP && (direct || (after && after->data));
        if (!returns && !leaves)
            g_array_append_val(pending, next);
    }
}

static bool fail_short_jump(const struct source *source, uint32_t offset, GError **error)
{
    const struct target unloaded = {.source = source, .fragment = true};
    g_autofree char *place = target_describe(&unloaded, target_linear(&unloaded, offset));
    return base_fail(error, BASE_ERROR_INPUT,
                     "%s: --repeat cannot copy a short jump out of the fragment; make it near",
                     place);
}

bool routine_copy(const struct source *source, const struct routine_part *part, GByteArray *image,
                  uint32_t offset, GError **error)
{
    memcpy(image->data + offset, source_bytes(source) + part->entry, part->end - part->entry);
    uint32_t moved = offset - part->entry;
    for (uint32_t at = part->entry; at < part->end;) {
        const struct source_span *span = source_span_at(source, at);
        if (span && span->data) {
            at = span->offset + span->size;
            continue;
        }
        struct disassembly instruction = decode(source, at);
        uint32_t target = jump_offset(source, at, &instruction);
        bool leaves = instruction.relative && (target < part->entry || target > part->end);
        if (leaves && instruction.length < NEAR_BRANCH_LENGTH)
            return fail_short_jump(source, at, error);
        at += instruction.length;
        if (leaves && at <= part->end) {
            uint16_t displacement = GUINT16_TO_LE((uint16_t)(target - at - moved));
            memcpy(image->data + at + moved - sizeof displacement, &displacement,
                   sizeof displacement);
        }
    }
    return true;
}

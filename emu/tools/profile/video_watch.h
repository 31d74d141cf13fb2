/* Watches video memory for reads, and for drawing that the beam crosses.
 *
 * A picture tears when two neighbouring pixels, changed one after the other, first show in
 * different frames. Drawing that stays ahead of the beam or behind it, that goes to a hidden page,
 * or that changes nothing, does not tear. */
#ifndef EMU_TOOLS_PROFILE_VIDEO_WATCH_H
#define EMU_TOOLS_PROFILE_VIDEO_WATCH_H

#include "emu/target/frames/pacing.h"
#include "emu/tools/profile/cells.h"

enum { SOLID_STEP = 3, SOLID = 16 * SOLID_STEP }; /* lone pixels have no edge to tear */

struct video_watch {
    const struct vga *vga;
    const struct pacing *pacing;
    bool stale; /* the VGA's registers were written since `planar` and `geometry` were read */
    bool planar;
    struct vga_geometry geometry;

    /* A stroke is a series of writes that lie near each other. It is solid if they go along rows
     * or columns, and not if they are scattered. */
    uint32_t last_address, last_stride;
    int solidity;
    /* It is compared with the beam every few scan lines. */
    uint64_t next_sample;
    bool sampled;
    uint64_t sample_time;
    unsigned sample_line, sample_beam;

    uint8_t coats[VGA_ADDRESS_COUNT]; /* writes to each byte, up to 255 */
};

void video_watch_init(struct video_watch *watch, const struct vga *vga,
                      const struct pacing *pacing);
void video_watch_read(struct video_watch *watch, struct site *site);
void video_watch_sample(struct video_watch *watch, struct site *site,
                        const struct machine_access *access);

static inline void video_watch_write(struct video_watch *watch, struct site *site,
                                     const struct machine_access *access)
{
    enum { NEAR_BYTES = 2 * 360 }; /* two rows of the widest 256-colour mode */
    uint8_t *coats = &watch->coats[access->address % VGA_ADDRESS_COUNT];
    *coats += *coats < UINT8_MAX;
    site->video_writes++;
    uint32_t stride = access->address - watch->last_address;
    if (stride + NEAR_BYTES > 2 * NEAR_BYTES) {
        watch->solidity = 0;
        watch->sampled = false;
    }
    watch->last_address = access->address;
    int step = stride == 1 || stride == watch->last_stride ? SOLID_STEP : -1;
    watch->solidity = CLAMP(watch->solidity + step, 0, 2 * SOLID);
    watch->last_stride = stride;
    if (access->time >= watch->next_sample && watch->solidity >= SOLID)
        video_watch_sample(watch, site, access);
}

#endif

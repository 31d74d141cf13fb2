/* Scales a picture to any size with sharp, even pixels: only where the edge between two source
 * pixels falls inside a target pixel are they mixed, each by the share that it covers. */
#ifndef EMU_FRONT_WINDOW_SCALER_H
#define EMU_FRONT_WINDOW_SCALER_H

#include <stddef.h>
#include <stdint.h>

struct scaler_picture {
    uint32_t *pixels; /* 0xRRGGBB */
    unsigned width, height;
    size_t pitch; /* in pixels */
};

/* Neither may be empty. */
void scaler_stretch(const struct scaler_picture *from, const struct scaler_picture *to);

#endif

/* State outside a machine that must go back in time with it, such as the checkpoint of a test. */
#ifndef EMU_TARGET_COMPANION_H
#define EMU_TARGET_COMPANION_H

struct companion {
    void *context;
    void *(*save)(void *context);
    void (*restore)(void *context, const void *saved);
    void (*discard)(void *saved);
};

#endif

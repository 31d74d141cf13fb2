/* The mouse and its INT 33h driver, after Microsoft's programmer's reference. The guest's half,
 * roms/bios/system/mouse.asm, only passes calls on and calls the program's handler. */
#ifndef EMU_MACHINE_MOUSE_MOUSE_H
#define EMU_MACHINE_MOUSE_MOUSE_H

#include <stdbool.h>
#include <stdint.h>

struct machine;

enum { MOUSE_X, MOUSE_Y, MOUSE_AXES, MOUSE_BUTTONS = 3, MOUSE_POINTER_SIZE = 16 };
enum { MOUSE_SENSITIVITIES = 3 };

/* Places are on the driver's virtual screen, which is 640 wide in every graphics mode. */
struct mouse_axis {
    double host;    /* the host's pointer, from 0 to 1 */
    double place;   /* from `least` to `most` */
    double mickeys; /* since they were last asked for */
    int least, most;
    int screen, step; /* its size, and that of a pixel or a character */
    uint16_t mickeys_per_8;
};

struct mouse_clicks {
    uint16_t count, x, y;
};

struct mouse_handler {
    uint16_t events, segment, offset;
};

struct mouse_shape {
    uint16_t and_mask[MOUSE_POINTER_SIZE], xor_mask[MOUSE_POINTER_SIZE];
    int16_t hot_x, hot_y;
    uint16_t text_and, text_xor;
};

struct mouse_pointer {
    struct mouse_shape shape;
    bool drawn;
    int x, y; /* where, in pixels */
    uint8_t under[MOUSE_POINTER_SIZE][MOUSE_POINTER_SIZE];
};

struct mouse {
    struct mouse_axis axes[MOUSE_AXES];
    struct mouse_clicks presses[MOUSE_BUTTONS], releases[MOUSE_BUTTONS];
    struct mouse_handler handler;
    struct mouse_pointer pointer;
    uint16_t buttons;
    uint16_t events; /* that the handler has yet to see */
    uint16_t hidden; /* shown at 0 */
    uint16_t page;
    uint16_t sensitivity[MOUSE_SENSITIVITIES];
    uint8_t video_mode;
    bool placed; /* the program has set the place, so only the host's motion counts */
    bool used;
};

void mouse_init(struct mouse *mouse);
/* See machine_mouse(). */
void mouse_move(struct machine *machine, double x, double y, unsigned buttons);
void mouse_serve(struct machine *machine);       /* HOST_MOUSE */
void mouse_serve_event(struct machine *machine); /* HOST_MOUSE_EVENT */

/* The pointer lives in video memory, as a real driver's does. */
void mouse_default_pointer(struct mouse_pointer *pointer);
void mouse_draw_pointer(struct machine *machine, unsigned x, unsigned y);
void mouse_erase_pointer(struct machine *machine);

#endif

/* The debugger's window: its views, and what keys and clicks in it do. */
#include "emu/capture/screenshot.h"
#include "emu/front/cli/debug/session.h"

enum { BEAM_LINE_COLOR = 0xFFFF00, BEAM_COLOR = 0xFF0000, BEAM_SIZE = 3 };
enum { BUFFER_WIDTH = 320, BUFFER_HEIGHT = 200 };

static const char *const view_names[] = {"screen", "palette", "vga", "memory"};

/* A beam that is off the picture is shown at its edge. */
static void mark_beam(const struct session *session)
{
    const struct machine *machine = session->target->machine;
    struct vga_geometry geometry = vga_geometry(machine_vga(machine));
    struct vga_beam beam = vga_beam(machine_vga(machine), cpu_clock(machine_cpu(machine)));
    unsigned x = MIN(beam.dot / geometry.dots_per_pixel, geometry.width - 1);
    unsigned y = MIN(beam.line / geometry.lines_per_pixel, geometry.height - 1);
    const struct window_mark marks[] = {
        {0, y, geometry.width, 1, BEAM_LINE_COLOR},
        {x - MIN(x, 1), y - MIN(y, 1), BEAM_SIZE, BEAM_SIZE, BEAM_COLOR},
    };
    window_mark(player_window(session->player), marks,
                session->view.kind == VIEW_SCREEN ? G_N_ELEMENTS(marks) : 0);
}

void screen_show(struct session *session)
{
    if (!session->player)
        return;
    struct vga_frame frame = view_draw(&session->view, session->target, true);
    window_show(player_window(session->player), &frame);
    mark_beam(session);
    g_autofree char *place = target_place(session->target, target_pc(session->target));
    g_autofree char *status =
        g_strdup_printf("%s, stopped in %s", view_names[session->view.kind], place);
    player_set_status(session->player, status);
    session->shows_stop = true;
}

static char *command_for_byte(const struct view *view, const struct window_event *click)
{
    struct view_size size = view_padded_size(view);
    unsigned x = (unsigned)(click->x * size.width), y = (unsigned)(click->y * size.height);
    return x < view->width && y < view->height
               ? g_strdup_printf("who %s", far_text(view_address(view, x, y)).text)
               : NULL;
}

static char *command_for_click(struct session *session, const struct window_event *click)
{
    if (click->x < 0 || click->x >= 1 || click->y < 0 || click->y >= 1)
        return NULL;
    const struct view *view = &session->view;
    struct vga_geometry geometry = vga_geometry(machine_vga(session->target->machine));
    switch (view->kind) {
    case VIEW_SCREEN:
        return g_strdup_printf("who %u,%u", (unsigned)(click->x * geometry.width),
                               (unsigned)(click->y * geometry.height));
    case VIEW_MEMORY:
        return command_for_byte(view, click);
    case VIEW_PALETTE:
        return g_strdup_printf("info palette %u",
                               (unsigned)(click->y * VIEW_PALETTE_SIDE) * VIEW_PALETTE_SIDE +
                                   (unsigned)(click->x * VIEW_PALETTE_SIDE));
    default:
        return NULL;
    }
}

void screen_idle(struct session *session)
{
    struct window_event event = player_idle(session->player);
    bool hot = event.kind == WINDOW_HOT_KEY, in_charge = !session->gdb_input;
    session->over |= event.kind == WINDOW_CLOSED;
    if (hot && event.hot_key == 'v') {
        unsigned kinds = session->view.width ? VIEW_MEMORY + 1 : VIEW_MEMORY;
        session->view.kind = (session->view.kind + 1) % kinds;
        screen_show(session);
    } else if (in_charge && hot && event.hot_key == 'd') {
        session->asked = g_strdup("continue");
    } else if (in_charge && event.kind == WINDOW_POINTER && event.down) {
        session->asked = command_for_click(session, &event);
    }
}

bool screen_play(struct session *session, bool playing)
{
    if (playing && session->shows_stop) {
        session->shows_stop = false;
        window_mark(player_window(session->player), NULL, 0);
        player_set_status(session->player, NULL);
    }
    for (bool due = false; !due && !cli_interrupted();) {
        struct window_event event;
        due = player_keep_pace(session->player, playing, &event);
        session->over |= event.kind == WINDOW_CLOSED;
        if (session->over || (event.kind == WINDOW_HOT_KEY && event.hot_key == 'd'))
            return false;
    }
    return true;
}

/* ---- Commands ---- */

/* A word or a register holds a segment. A label of bytes, or SEGMENT:OFFSET, is the place itself.
 */
static bool choose_memory(struct session *session, const char *text, GError **error)
{
    g_autoptr(Expression) place =
        expression_parse(session->target, text, EXPRESSION_VALUE, &text, error);
    struct expression_value value;
    if (!place || !expression_evaluate(place, &value, error))
        return false;
    struct far_address address = {value.number, 0};
    unsigned size;
    if ((value.has_segment || value.size == 1 || value.number > UINT16_MAX) &&
        !expression_address(place, CPU_DS, &address, &size, error))
        return false;
    int64_t width = BUFFER_WIDTH, height = BUFFER_HEIGHT;
    command_take(&text, ",");
    if ((*text &&
         !command_take_number(session, &text, "the width", 1, VGA_MAX_WIDTH, &width, error)) ||
        (*text &&
         !command_take_number(session, &text, "the height", 1, VGA_MAX_HEIGHT, &height, error)) ||
        !command_end(text, error))
        return false;
    session->view.kind = VIEW_MEMORY;
    session->view.address = address;
    session->view.width = width;
    session->view.height = height;
    session_print(session, "Viewing %s as %ux%u pixels.\n", far_text(address).text,
                  session->view.width, session->view.height);
    return true;
}

static bool view(struct session *session, const char *text, GError **error)
{
    enum view_kind kind = VIEW_SCREEN;
    while (*text && kind < VIEW_MEMORY && g_ascii_strcasecmp(text, view_names[kind]) != 0)
        kind++;
    if (kind < VIEW_MEMORY)
        session->view.kind = kind;
    else if (!choose_memory(session, text, error))
        return false;
    screen_show(session);
    return true;
}

static bool screenshot(struct session *session, const char *text, GError **error)
{
    if (!g_str_has_suffix(text, ".png") && !g_str_has_suffix(text, ".PNG"))
        return base_fail(error, BASE_ERROR_INPUT, "give the name of a .png file");
    g_autoptr(Output) output = output_open(text, error);
    struct vga_frame frame = view_draw(&session->view, session->target, false);
    return output && screenshot_write(output, &frame, error);
}

const struct command view_commands[] = {
    {"view", "v", view, "WHAT", "Show screen, palette, vga or memory in the window",
     "Memory is a segment or an address, and optionally a size: view es, or view sprite,16,16\n",
     COMMAND_MONITOR},
    {"screenshot", "", screenshot, "F.png", "Save that view; this works headless too", NULL, 0},
    {0},
};

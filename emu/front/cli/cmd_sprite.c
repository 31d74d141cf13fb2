/* emu13 sprite: pictures to code. */
#include <string.h>

#include "emu/base/number.h"
#include "emu/front/cli/program.h"
#include "emu/front/cli/table.h"
#include "emu/tools/sprite/sprite.h"

static const struct cli_option input_options[] = {
    {"output", 'o', CLI_OUTPUT, "OUT.asm", .help = "Write the NASM source here"},
    {"name", 0, CLI_TEXT, "NAME", .help = "The routine's label, instead of the image's name"},
    {"frame", 0, CLI_TEXT, "WxH", .help = "Cut each image into frames of this size"},
    {"key", 0, CLI_TEXT, "COLOR", .help = "Leave out this colour: RRGGBB, an index, or corner"},
    {"mask", 0, CLI_INPUT, "IMAGE", .help = "Draw where this is white; one, or one for each image"},
    {"alpha-threshold", 0, CLI_COUNT, "N", "Draw pixels with at least this alpha", .most = 255},
    {"palette", 0, CLI_TEXT, "FILE",
     .help = "Map to the colours of an indexed image, a palette file or vga"},
    {.name = "remap", .help = "Go by the colours of indexed images, not their indices"},
    {.name = "keep-indices", .help = "Keep indices even where the images' palettes disagree"},
    {0},
};

static const struct cli_option code_options[] = {
    {"target", 0, CLI_CHOICE, "NAME", "The layout of the surface",
     .choices = (const char *const[]){"linear", "modex", "planar", NULL}},
    {"surface", 0, CLI_CHOICE, "NAME", "What to tune for, and for planar where the planes are",
     .choices = (const char *const[]){"either", "screen", "buffer", NULL}},
    {"stride", 0, CLI_COUNT, "BYTES", "From one row to the next", .most = 0xFFFF},
    {"planes", 0, CLI_COUNT, "N", "Bit planes to draw", .most = SPRITE_MAX_PLANES},
    {"plane-size", 0, CLI_COUNT, "BYTES", "From one plane of a buffer to the next", .most = 0xFFFF},
    {"shifts", 0, CLI_COUNT, "N", "Positions within a byte; x rounds down",
     .most = SPRITE_MAX_PHASES},
    {.name = "shared", .help = "Planar: one routine, with a table for each shift"},
    {.name = "permute", .help = "Planar: renumber the colours for the fastest code"},
    {.name = "stack", .help = "Turn interrupts off and push pixels"},
    {"keep", 0, CLI_TEXT, "REGISTERS", .help = "Leave these alone: bp,si"},
    {"background", 0, CLI_INTEGER, "INDEX", "Assume a plain background of this colour",
     .most = 255},
    {.name = "erase", .help = "Add NAME_erase, which paints colour 0 or the --background"},
    {.name = "save", .help = "Add NAME_save and NAME_restore"},
    {"data", 0, CLI_CHOICE, "FORMAT", "Add data for the routine library",
     .choices = sprite_data_names},
    {.name = "no-code", .help = "Write only the --data"},
    {"max-bytes", 0, CLI_COUNT, "N", "Give up speed to fit in this size", .most = SPRITE_SEGMENT},
    {"effort", 0, CLI_COUNT, "N", "From 1 to 9; each doubles the search (3)",
     .most = SPRITE_MAX_EFFORT},
    {.name = "explain", .help = "Show what each technique gains"},
    {0},
};

static const struct output_kind sprite_kind = {"the output of emu13 sprite",
                                               "; Made by emu13 sprite:"};

static bool read_kept(const struct cli_args *args, unsigned *keep, GError **error)
{
    g_autofree char *joined = g_strjoinv(",", (char **)cli_list(args, "keep"));
    g_auto(GStrv) names = g_strsplit_set(joined, ", ", -1);
    for (char **name = names; *name; name++) {
        const struct register_name *which = register_find(*name);
        if (**name && (!which || which->kind != REGISTER_GENERAL || which->bits != 16))
            return base_fail(error, BASE_ERROR_INPUT,
                             "--keep: '%s' is not one of ax, bx, cx, dx, si, di and bp", *name);
        *keep |= which && which->index != CPU_SP ? 1U << which->index : 0;
    }
    return true;
}

static bool read_options(const struct cli_args *args, struct sprite_options *options,
                         GError **error)
{
    struct machine_config config;
    if (!cli_given(args, "output"))
        return base_fail(error, BASE_ERROR_INPUT, "name the file to write with -o OUT.asm");
    if (cli_given(args, "json") && strcmp(cli_text(args, "output"), "-") == 0)
        return base_fail(error, BASE_ERROR_INPUT, "--json takes stdout; give -o a file");
    if (!cli_machine_config(args, MACHINE_LATER_AS_CHIP, &config, error))
        return false;
    *options = (struct sprite_options){
        .machine = config.id,
        .target = cli_integer(args, "target", SPRITE_LINEAR),
        .surface = cli_integer(args, "surface", SPRITE_EITHER),
        .stride = cli_integer(args, "stride", 0),
        .planes = cli_integer(args, "planes", 0),
        .plane_size = cli_integer(args, "plane-size", 0),
        .shifts = cli_integer(args, "shifts", 0),
        .shared = cli_given(args, "shared"),
        .permute = cli_given(args, "permute"),
        .stack = cli_given(args, "stack"),
        .plain = cli_given(args, "background"),
        .background = cli_integer(args, "background", 0),
        .erase = cli_given(args, "erase"),
        .save = cli_given(args, "save"),
        .no_code = cli_given(args, "no-code"),
        .max_bytes = cli_integer(args, "max-bytes", 0),
        .effort = cli_integer(args, "effort", 0),
        .explain = cli_given(args, "explain"),
    };
    for (const char *const *name = cli_list(args, "data"); *name; name++)
        for (enum sprite_data format = 0; format < SPRITE_DATA_COUNT; format++)
            options->data |= (g_ascii_strcasecmp(*name, sprite_data_names[format]) == 0) << format;
    return read_kept(args, &options->keep, error) && sprite_options_settle(options, error);
}

static struct art *load(const struct cli_args *args, const struct sprite_options *code,
                        GError **error)
{
    const char *frame = cli_text(args, "frame");
    g_auto(GStrv) sides = g_strsplit_set(frame ? frame : "", "xX,", 2);
    int64_t width = 0, height = 0;
    if (frame && (!sides[0] || !number_parse(sides[0], 1, ART_MAX_PIXELS, &width, NULL) ||
                  !number_parse(sides[sides[1] != NULL], 1, ART_MAX_PIXELS, &height, NULL))) {
        base_fail(error, BASE_ERROR_INPUT, "--frame: '%s' is no size; write it as 32x32", frame);
        return NULL;
    }
    struct art_options options = {.name = cli_text(args, "name"),
                                  .frame_width = width,
                                  .frame_height = height,
                                  .masks = cli_list(args, "mask"),
                                  .key = cli_text(args, "key"),
                                  .alpha_threshold = cli_integer(args, "alpha-threshold", 0),
                                  .palette = cli_text(args, "palette"),
                                  .remap = cli_given(args, "remap"),
                                  .keep_indices = cli_given(args, "keep-indices"),
                                  .most_colors =
                                      code->target == SPRITE_PLANAR ? 1U << code->planes : 0};
    return art_load(cli_operands(args), &options, error);
}

static json_t *figures_json(const struct sprite_figures *figures)
{
    json_t *object =
        json_pack("{si si si si}", "clocks", figures->clocks, "least_clocks", figures->least,
                  "most_clocks", figures->most, "bytes", figures->bytes);
    if (figures->buffer_clocks)
        json_object_set_new(object, "buffer_clocks", json_integer(figures->buffer_clocks));
    return object;
}

static void print_json(const struct art *art, const struct sprite_output *output,
                       const struct machine_type *machine)
{
    json_t *sprites = json_array(), *palette = json_array(), *steps = json_array();
    for (unsigned i = 0; i < art->frames->len; i++) {
        const struct art_frame *frame = art_frame(art, i);
        const struct sprite_figures *routines = output->reports[i].routines;
        json_t *sprite =
            json_pack("{ss si si si}", "name", frame->name, "width", frame->width, "height",
                      frame->height, "opaque_pixels", art_opaque_pixels(frame));
        json_object_update_new(sprite, figures_json(routines));
        for (enum sprite_routine other = SPRITE_ERASE; other < SPRITE_ROUTINES; other++)
            if (routines[other].bytes)
                json_object_set_new(sprite, sprite_routine_names[other],
                                    figures_json(&routines[other]));
        json_array_append_new(sprites, sprite);
    }
    for (const uint32_t *rgb = art->palette.rgb; rgb < art->palette.rgb + art->palette.count; rgb++)
        json_array_append_new(palette,
                              json_pack("[iii]", *rgb >> 16, *rgb >> 8 & 0xFF, *rgb & 0xFF));
    for (unsigned i = 0; output->steps && i < output->steps->len; i++) {
        const struct sprite_step *step = &g_array_index(output->steps, struct sprite_step, i);
        if (!step->unused)
            json_array_append_new(steps, json_pack("{ss si si}", "name", step->name, "clocks",
                                                   step->clocks, "bytes", step->bytes));
    }
    cli_print_json(json_pack("{so so so si so}", "machine", cli_machine_json(machine, machine->hz),
                             "sprites", sprites, "palette", palette, "bytes", output->bytes,
                             "steps", steps));
}

static void print_steps(const GArray *steps)
{
    struct cli_table table = cli_table_new("lrrl", "step\tclocks\tbytes\tgain");
    double before = 0;
    for (unsigned i = 0; i < steps->len; i++) {
        const struct sprite_step *step = &g_array_index(steps, struct sprite_step, i);
        cli_table_add(&table, "%s", step->name);
        if (step->unused) {
            cli_table_add_blanks(&table, 2);
            cli_table_add(&table, "%s", step->unused);
            continue;
        }
        cli_table_add_number(&table, step->clocks);
        cli_table_add_number(&table, step->bytes);
        cli_table_add(&table, "%.2fx", before ? before / step->clocks : 1);
        before = step->clocks;
    }
    cli_table_print(&table);
}

static void print_text(const struct art *art, const struct sprite_output *output,
                       const struct machine_type *machine)
{
    g_autofree char *title = cli_machine_text(machine, machine->hz);
    printf("Machine %s; %s bytes in all\n\n", title, number_grouped(output->bytes).text);
    struct cli_table table =
        cli_table_new("llrrrr", "sprite\troutine\tpixels\tclocks\tin RAM\tbytes");
    for (unsigned i = 0; i < art->frames->len; i++)
        for (enum sprite_routine routine = 0; routine < SPRITE_ROUTINES; routine++) {
            const struct sprite_figures *figures = &output->reports[i].routines[routine];
            if (!figures->bytes)
                continue;
            cli_table_add(&table, "%s", art_frame(art, i)->name);
            cli_table_add(&table, "%s", sprite_routine_names[routine]);
            cli_table_add_number(&table, art_opaque_pixels(art_frame(art, i)));
            cli_table_add_number(&table, figures->clocks);
            cli_table_add(&table, "%s",
                          figures->buffer_clocks ? number_grouped(figures->buffer_clocks).text
                                                 : "");
            cli_table_add_number(&table, figures->bytes);
        }
    cli_table_print(&table);
    if (output->steps) {
        printf("\nDrawing %s:\n", art_frame(art, output->explained)->name);
        print_steps(output->steps);
    }
}

static int execute(const struct cli_args *args, GError **error)
{
    struct sprite_options options = {0};
    if (!read_options(args, &options, error))
        return CLI_EXIT_ERROR;
    g_autoptr(Output) file = output_open(cli_text(args, "output"), &sprite_kind, error);
    g_autoptr(Art) art = file ? load(args, &options, error) : NULL;
    bool needs_palette = art && !options.no_code && (art->new_palette || options.permute);
    options.data |= needs_palette << SPRITE_DATA_PALETTE;
    g_autoptr(SpriteOutput) output = art ? sprite_compile(art, &options, error) : NULL;
    if (!output)
        return CLI_EXIT_ERROR;
    fputs(output->text->str, output_stream(file));
    if (!output_commit(file, error))
        return CLI_EXIT_ERROR;
    for (unsigned i = 0; i < art->notes->len; i++)
        cli_note("%s", (char *)art->notes->pdata[i]);
    if (needs_palette)
        cli_note("the colours got a palette of their own: load %s_palette%s", art->name,
                 options.permute ? "" : ", or compile with --palette vga");
    if (cli_given(args, "json"))
        print_json(art, output, machine_type(options.machine));
    else if (strcmp(cli_text(args, "output"), "-") != 0)
        print_text(art, output, machine_type(options.machine));
    return CLI_EXIT_OK;
}

const struct cli_command cli_command_sprite = {
    .name = "sprite",
    .summary = "Compile pictures into the fastest 8086 code that draws them",
    .usage = "IMAGE... -o OUT.asm [OPTIONS]",
    .description =
        "Reads PNG, GIF, BMP and PCX. By default it defines the near routine NAME, which "
        "draws at ES:DI in rows of 320 bytes. Code is chosen by its measured clocks on the "
        "machine, and is run against a reference blit before the file is written.",
    .examples = "emu13 sprite ship.png -o ship.asm\n"
                "emu13 sprite walk.png --frame 32x32 --save -o walk.asm",
    .options = {input_options, code_options, cli_machine_options, cli_json_options},
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .execute = execute,
};

/* emu13 build: the file to copy to a real PC. */
#include "emu/base/number.h"
#include "emu/base/output.h"
#include "emu/front/cli/program.h"
#include "emu/host/file.h"
#include "emu/target/load.h"
#include "emu/target/needs.h"

static const struct cli_option options[] = {
    {.name = "output",
     .letter = 'o',
     .kind = CLI_OUTPUT,
     .value = "FILE",
     .help = "Where to write it (default: the source's name as a .com, .exe or .img, here)"},
    {0},
};

static const struct {
    const char *extension, *name;
} formats[] = {
    [EXECUTABLE_COM] = {".com", "a .COM program"},
    [EXECUTABLE_EXE] = {".exe", "an .EXE program"},
    [EXECUTABLE_BOOT] = {".img", "a boot image"},
};

/* A program can begin with any bytes, so only the name tells it from other files. */
static const struct output_kind *kind_by_name(const char *path)
{
    static const struct output_kind program = {"a program", ""};
    static const struct output_kind other = {"named as a .com, .exe, .img or .bin", "(?!)"};
    g_autofree char *real = host_real_path(path);
    return source_has_binary_name(real ? real : path) ? &program : &other;
}

static char *default_path(const struct source *source)
{
    g_autofree char *name = g_path_get_basename(source_path(source));
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    return g_strconcat(name, formats[source_format(source)].extension, NULL);
}

static bool write_program(const struct source *source, const char *path, GError **error)
{
    const enum executable_format format = source_format(source);
    if (source_find_section(source, SOURCE_TEST_SECTION))
        return base_fail(error, BASE_ERROR_INPUT, "%s includes emu13.inc; run it with emu13 test",
                         source_path(source));
    g_autoptr(Output) output = output_open(path, kind_by_name(path), error);
    if (!output)
        return false;
    fwrite(source_bytes(source), 1, source_size(source), output_stream(output));
    if (!output_commit(output, error))
        return false;
    cli_note("wrote %s: %s of %s bytes", path, formats[format].name,
             number_grouped((int64_t)source_size(source)).text);
    return true;
}

static int execute(const struct cli_args *args, GError **error)
{
    const struct source_options source_options = cli_source(args);
    struct machine_config config;
    if (!cli_machine_config(args, MACHINE_LATER_CARRY_ON, &config, error))
        return CLI_EXIT_ERROR;
    g_autoptr(Source) source =
        needs_open(cli_operands(args)[0], NULL, &source_options, &config, error);
    if (!source)
        return CLI_EXIT_ERROR;
    for (const char *const *warning = source_warnings(source); *warning; warning++)
        cli_note("%s", *warning);
    g_autofree char *usual = default_path(source);
    const char *path = cli_given(args, "output") ? cli_text(args, "output") : usual;
    return write_program(source, path, error) ? CLI_EXIT_OK : CLI_EXIT_ERROR;
}

const struct cli_command cli_command_build = {
    .name = "build",
    .summary = "Assemble and link a program, and write it as a file",
    .usage = "SOURCE [-o FILE] [OPTIONS]",
    .description =
        "Writes the bytes that 'emu13 run SOURCE' runs, as a .COM, an .EXE or a boot image for a "
        "real PC. The source decides which. SOURCE may also be an OMF object.\n"
        "An earlier program of that name is replaced, but never a file that the build has read.",
    .examples = "emu13 build game.asm\n"
                "emu13 build main.asm --with video.asm --with sound.lib -o GAME.EXE",
    .options = {options, cli_source_options},
    .least_operands = 1,
    .most_operands = 1,
    .execute = execute,
};

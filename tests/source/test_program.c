#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "emu/source/disassembly.h"

static const char program[] = "%macro TWICE 1\n"            /* 1 */
                              "%%again: inc %1\n"           /* 2 */
                              "  inc %1\n"                  /* 3 */
                              "%endmacro\n"                 /* 4 */
                              "WIDTH equ 320\n"             /* 5 */
                              "section .data\n"             /* 6 */
                              "speed dw 3\n"                /* 7 */
                              "section .text\n"             /* 8 */
                              "draw: MOV  AX,[speed] ; x\n" /* 9: offset 0 */
                              ".row: TWICE bx\n"            /* 10: 3 */
                              "%rep 2\n"                    /* 11 */
                              "  nop\n"                     /* 12: 5 */
                              "%endrep\n"                   /* 13 */
                              "  times 3 cli\n"             /* 14: 7 */
                              "gfx.end: jmp draw.row\n";    /* 15: 10 */

static int assemble(void **state)
{
    *state = source_assemble("demo.asm", program, NULL, NULL);
    return *state == NULL;
}

static int release(void **state)
{
    source_free(*state);
    return 0;
}

static void finds_the_line_of_each_byte(void **state)
{
    static const unsigned lines[] = {9, 9, 9, 10, 10, 12, 12, 14, 14, 14, 15, 15, 7, 7};
    static const unsigned bodies[] = {9, 9, 9, 2, 3, 12, 12, 14, 14, 14, 15, 15, 7, 7};
    assert_int_equal(source_size(*state), G_N_ELEMENTS(lines));
    for (uint32_t offset = 0; offset < G_N_ELEMENTS(lines); offset++) {
        const struct source_span *span = source_span_at(*state, offset);
        assert_int_equal(span->at.line, lines[offset]);
        assert_int_equal(span->body.line, bodies[offset]);
        assert_int_equal(span->unit, lines[offset] == 7 ? 2 : 0);
    }
    assert_null(source_span_at(*state, G_N_ELEMENTS(lines)));
    assert_null(source_span_at(*state, UINT32_MAX));
    g_autofree char *place = source_describe(*state, 1);
    g_autofree char *statement = source_statement(*state, 1);
    assert_string_equal(place, "demo.asm:9");
    assert_string_equal(statement, "MOV AX,[speed]");
}

static void finds_the_bytes_of_a_line(void **state)
{
    static const unsigned cases[][3] = {{3, 1, 4}, {10, 2, 3}, {11, 2, 5}, {15, 1, 10}};
    const struct source_file *file = source_find_file(*state, "DEMO.ASM");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) spans =
            source_spans_of_line(*state, (struct source_location){file, cases[i][0]});
        assert_int_equal(spans->len, cases[i][1]);
        assert_int_equal(((const struct source_span *)spans->pdata[0])->offset, cases[i][2]);
    }
}

static void finds_symbols_both_ways(void **state)
{
    assert_int_equal(source_find_symbol(*state, "SPEED", NULL)->value, 0x10C);
    assert_int_equal(source_find_symbol(*state, ".row", NULL)->offset, 3);
    assert_int_equal(source_find_symbol(*state, "WIDTH", NULL)->kind, SOURCE_CONSTANT);
    assert_string_equal(source_label_before(*state, 6, SOURCE_LABEL)->name, "draw");
    assert_string_equal(source_label_before(*state, 6, SOURCE_MACRO_LABEL)->name, "draw.row");
    assert_string_equal(source_label_before(*state, 11, SOURCE_LABEL)->name, "gfx.end");
    assert_null(source_label_before(*state, 100, SOURCE_LABEL));
}

static void disassembles_in_nasm_syntax(void **state)
{
    static const struct {
        uint8_t code[6];
        bool as_8086;
        unsigned length;
        const char *text;
    } cases[] = {
        {{0xA1, 0x0C, 0x01}, false, 3, "mov ax, [speed]"},
        {{0x26, 0x88, 0x40, 0x02}, false, 4, "mov [es:bx+si+0x2], al"},
        {{0xFF, 0x87, 0x0C, 0x01}, false, 4, "inc word [bx+speed]"},
        {{0xE2, 0x01}, false, 2, "loop draw.row"},
        {{0xE8, 0x00, 0xFE}, false, 3, "call 0xff03"},
        {{0xF3, 0x2E, 0xA4}, false, 3, "cs rep movsb"},
        {{0xEA, 0x00, 0x7C, 0x00, 0x00}, false, 5, "jmp 0x0000:0x7c00"},
        {{0xC1, 0xE0, 0x06}, false, 3, "shl ax, 0x6"},
        {{0xC1, 0xE0, 0x06}, true, 1, "ret"},
        {{0xC9}, true, 1, "retf"},
        {{0x64, 0x01}, true, 2, "jz draw.row"},
        {{0x0F}, true, 1, "pop cs"},
        {{0x8E, 0xC8}, true, 2, "mov cs, ax"},
        {{0xD0, 0xF0}, true, 2, "setmo al, 0x1"},
        {{0xFF, 0xF8}, true, 2, "push ax"},
        {{0xFF, 0xF8}, false, 1, "db 0xff"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct disassembly result =
            disassemble(cases[i].code, sizeof cases[i].code, 0x100, cases[i].as_8086,
                        &(struct disassembly_names){.source = *state});
        assert_string_equal(result.text, cases[i].text);
        assert_int_equal(result.length, cases[i].length);
    }
}

static void gives_an_origin_only_to_com_files_without_one(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *text;
        uint32_t origin;
    } cases[] = {
        {"dw $", 0x100},
        {"org 100h\ndw $", 0x100},
        {"[org 0x7C00]\ndw $", 0x7C00},
        {"section .text start=0\ndw $", 0},
        {"%if 0\norg 5\n%endif\ndw $", 0x100},
        {"dw $\ntimes 508 db 0\ndw 0xAA55", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Source) source = source_assemble("a.asm", cases[i].text, NULL, NULL);
        assert_non_null(source);
        assert_int_equal(source_origin(source), cases[i].origin);
        assert_int_equal(source_bytes(source)[0] | source_bytes(source)[1] << 8, cases[i].origin);
    }
}

static void reports_every_diagnostic(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *text;
        bool assembles;
        const char *found; /* each one's severity, line and subject */
    } cases[] = {
        {"nop", true, ""},
        {"db 256\nnop\ndb 257", true, "W1 W3 "},
        {"db 256\ndw one\ndw two", false, "W1 E2:one E3:two "},
        {"a: nop\na: nop", false, "E2:a N1:a "},
        {"%include 'gone.inc'\nGONE 1\nincbin 'gone.raw'", false, "E1 E3 "},
        {"; no bytes", false, "E0 "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) diagnostics = source_diagnostics_new();
        g_autoptr(Source) source = source_assemble(
            "a.asm", cases[i].text, &(struct source_options){.diagnostics = diagnostics}, NULL);
        g_autoptr(GString) found = g_string_new(NULL);
        for (unsigned d = 0; d < diagnostics->len; d++) {
            const struct source_diagnostic *one = diagnostics->pdata[d];
            assert_string_equal(one->file, "a.asm");
            g_string_append_printf(found, "%c%u%s%s ", "EWN"[one->severity], one -> line,
                                   one -> subject ? ":" : "", one->subject ? one->subject : "");
        }
        assert_string_equal(found->str, cases[i].found);
        assert_int_equal(source != NULL, cases[i].assembles);
    }
}

static void keeps_the_warnings_that_it_does_not_show(G_GNUC_UNUSED void **state)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < 200; i++)
        g_string_append(text, "db 256\n");
    g_autoptr(GPtrArray) diagnostics = source_diagnostics_new();
    g_autoptr(Source) source = source_assemble(
        "a.asm", text->str, &(struct source_options){.diagnostics = diagnostics}, NULL);
    assert_int_equal(diagnostics->len, 200);
    assert_string_equal(source_warnings(source)[10], "a.asm: there are more warnings");
    assert_null(source_warnings(source)[11]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_line_of_each_byte),
        cmocka_unit_test(finds_the_bytes_of_a_line),
        cmocka_unit_test(finds_symbols_both_ways),
        cmocka_unit_test(disassembles_in_nasm_syntax),
        cmocka_unit_test(gives_an_origin_only_to_com_files_without_one),
        cmocka_unit_test(reports_every_diagnostic),
        cmocka_unit_test(keeps_the_warnings_that_it_does_not_show),
    };
    return cmocka_run_group_tests(tests, assemble, release);
}

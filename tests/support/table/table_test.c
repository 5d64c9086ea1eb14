#include "harness/suite.h"
#include "support/stats/random.h"
#include "support/table/numbers.h"

#include <math.h>

static const TableOptions WITH_HEADER = {0};
static const TableOptions EXAMPLES = {
    .header_optional = true, .allow_short_rows = true, .keep_whitespace = true};

static Table *parse_text(const char *text, TableOptions options, GError **error) {
    return table_parse("t.csv", g_strdup(text), strlen(text), options, error);
}

/* The table as "name|name=cell|cell/cell|cell/", or the error's message. */
static char *format_table(const char *text, TableOptions options) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(Table) table = parse_text(text, options, &error);
    if (!table)
        return g_strdup(error->message);
    GString *result = g_string_new(nullptr);
    for (size_t column = 0; table->names && column < table->column_count; column++)
        g_string_append_printf(result, "%s%c", table->names[column],
                               column + 1 < table->column_count ? '|' : '=');
    for (size_t row = 0; row < table->row_count; row++)
        for (size_t column = 0; column < table->column_count; column++)
            g_string_append_printf(result, "%s%c", table_get_cell(table, row, column),
                                   column + 1 < table->column_count ? '|' : '/');
    return g_string_free(result, FALSE);
}

static void assert_parses_as(const char *text, TableOptions options, const char *expected) {
    g_autofree char *actual = format_table(text, options);
    bool is_equal =
        g_str_has_prefix(expected, "t.csv") ? g_str_has_prefix(actual, expected) : !strcmp(actual, expected);
    ck_assert_msg(is_equal, "%s\ngave %s", text, actual);
}

START_TEST(every_dialect_gives_the_same_table) {
    const char *const files[] = {
        "a,b,c\nx,y,1\nz,é,2\n",
        "a;b;c\r\nx;y;1\r\nz;é;2",
        "a\tb\tc\rx\ty\t1\rz\té\t2\r",
        "a|b|c\nx|y|1\nz|é|2\n",
        "sep=:\na:b:c\nx:y:1\nz:é:2\n",
        "\n\na,b,c,,\n,,,,\nx,y,1,,\n\nz,é,2,,\n,,,,\n",
        ",a,b,c\n,x,y,1\n,z,é,2\n",
        "Results\na,b,c\nx,y,1\nz,é,2\n",
        "Results, May;;\nby me;;\n;;\na;b;c\nx;y;1\nz;é;2\n",
        "Saved,today\n\na,b,c\nx,y,1\nz,é,2\n",
        "\"a\",\"b\",\"c\"\r\n\"x\",\"y\",1\r\n\"z\",\"é\",\"2\"",
        "\"a\";\"b\";\"c\"\n\"x\";\"y\";1\nz;é;2\n",
        "a, b, c\n x , \"y\", 1\nz, é, 2 \n",
        "```csv\na,b,c\nx,y,1\nz,é,2\n```\n",
        "| a | b | c |\n|---|:-:|--:|\n| x | y | 1 |\n| z | é | 2 |\n",
        "a,b,c\n,-,kg\nx,y,1\nz,é,2\n",
        "a,b,c\nx,y,1\na,b,c\nz,é,2\n",
        "a,b,c\nx,y,1\nz,é,2\nTotal,,3\n",
        "a;b;c\nx;y;1\nz;é;2\n;;\nSum:;;3\nMean;;1,5\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_parses_as(files[i], WITH_HEADER, "a|b|c=x|y|1/z|é|2/");
}
END_TEST

START_TEST(quoted_cells_may_contain_separators_and_newlines) {
    assert_parses_as("a,b\n\"x,\"\"y\"\"\",\"1\r\n\r\n2\"\n5\" disk,\n", WITH_HEADER,
                     "a|b=x,\"y\"|1\n\n2/5\" disk|/");
    assert_parses_as("a;b\n1,5;2,5\n", WITH_HEADER, "a|b=1,5|2,5/");
    assert_parses_as("Lee, Ann;Ann\nKay, Bo;Bo\n", EXAMPLES, "Lee, Ann|Ann/Kay, Bo|Bo/");
}
END_TEST

START_TEST(errors_are_reported_with_their_line) {
    assert_parses_as("a,b\n\"1\n2\",3\n\n4,5,6\n7,8\n", WITH_HEADER, "t.csv:5: this row has 3 cells");
    assert_parses_as("a,b,c\n1,2,3\n4,5", WITH_HEADER, "t.csv:3: this row has 2 of the 3 cells");
    assert_parses_as("a,b\n1,2\n\"3,4\n5,6\n", WITH_HEADER, "t.csv:3: a quote is not closed");
    assert_parses_as("a,b\nr1,1,2\nr2,3,4\n", WITH_HEADER, "t.csv:2: this row has 3 cells");
    assert_parses_as("\n,,\n", WITH_HEADER, "t.csv:1: the table is empty");
    assert_parses_as("a,b\n", WITH_HEADER, "t.csv:1: the table has a header but no rows");
}
END_TEST

START_TEST(examples_need_no_header_and_no_last_cell) {
    assert_parses_as("ann lee,\n bo kay,kay\ncy fox\n", EXAMPLES, "ann lee|/ bo kay|kay/cy fox|/");
    assert_parses_as("x,double\n1,2\n2,4\n3,\n", EXAMPLES, "x|double=1|2/2|4/3|/");
    assert_parses_as("Surnames,\n,\nann lee,lee\n", EXAMPLES, "ann lee|lee/");
}
END_TEST

START_TEST(only_non_data_rows_are_dropped) {
    assert_parses_as("x,y\nm,m2\n1,1\n2,4\n3,\ntotal,5\n", EXAMPLES, "x|y=1|1/2|4/3|/");
    assert_parses_as("a,b,c\nx,1,2\ny,2,2\nz,3,2\n,6,6\n", WITH_HEADER, "a|b|c=x|1|2/y|2|2/z|3|2/");
    assert_parses_as("a,b\n1,1\n1,1\n2,2\n4,4\n", WITH_HEADER, "a|b=1|1/1|1/2|2/4|4/");
    assert_parses_as("a,b\naverage,1\ngood,3\naverage,2\n", WITH_HEADER, "a|b=average|1/good|3/average|2/");
    assert_parses_as("a,b\npoor,1\ngood,3\naverage,7\n", WITH_HEADER, "a|b=poor|1/good|3/average|7/");
    assert_parses_as("a,b\n<5,\n6,1\n7,2\n", WITH_HEADER, "a|b=<5|/6|1/7|2/");
    assert_parses_as("ab,AB\ncd,CD\ntotal,\n", EXAMPLES, "ab|AB/cd|CD/total|/");
    assert_parses_as("a,b\nx,1\ny,2\nTotal,4\n", WITH_HEADER, "t.csv:4: this row is called \"Total\"");
}
END_TEST

START_TEST(columns_are_found_whatever_their_case) {
    g_autoptr(Table) table = parse_text("Sub Space,VALUE,x,X\n1,2,3,4\n", WITH_HEADER, nullptr);
    g_autoptr(GError) error = nullptr;
    ck_assert_int_eq(table_find_column(table, "subspace", nullptr), 0);
    ck_assert_int_eq(table_find_column(table, "value", nullptr), 1);
    ck_assert_int_eq(table_find_column(table, "X", nullptr), 3);
    ck_assert_int_eq(table_find_column(table, "cost", &error), -1);
    ck_assert_str_eq(error->message,
                     "t.csv:1: no column is called \"cost\"; the columns are Sub Space, VALUE, x, X");
}
END_TEST

START_TEST(numbers_follow_their_column_or_are_refused) {
    const struct {
        const char *rows;
        ColumnKind kind;
        double first;
    } cases[] = {
        {"-1.5;x\n2;x", COLUMN_NUMBERS, -1.5},
        {"1,5;x\n2;x", COLUMN_NUMBERS, 1.5},
        {"1,234;x\n2,5;x", COLUMN_NUMBERS, 1.234},
        {"1,234;x\n2.5;x", COLUMN_NUMBERS, 1234},
        {"1.234,5;x\nNA;x", COLUMN_NUMBERS, 1234.5},
        {"1 234 567;x\n;x", COLUMN_NUMBERS, 1234567},
        {"1.234;0.25\n2;1", COLUMN_NUMBERS, 1.234},
        {"1.234;x\n2;x", COLUMN_AMBIGUOUS, 0},
        {"1,234;0,5\n2;1", COLUMN_NUMBERS, 1.234},
        {"−2,5E-3;x\n+1;x", COLUMN_NUMBERS, -0.0025},
        {"1,234;x\n2;x", COLUMN_AMBIGUOUS, 0},
        {"1.234;0,5\n2;1", COLUMN_AMBIGUOUS, 0},
        {"1.5;x\n2,5;x", COLUMN_AMBIGUOUS, 0},
        {"1;x\n0x10;x", COLUMN_TEXT, 0},
        {"1;x\ninf;x", COLUMN_TEXT, 0},
        {"1;x\n1e999;x", COLUMN_TEXT, 0},
        {"1;x\n2020-01-02;x", COLUMN_TEXT, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("a;b\n", cases[i].rows, nullptr);
        g_autoptr(Table) table = parse_text(text, WITH_HEADER, nullptr);
        double values[2];
        ck_assert_msg(table_parse_numbers(table, 0, values, nullptr) == cases[i].kind, "%s", text);
        if (cases[i].kind == COLUMN_NUMBERS)
            ck_assert_double_eq(values[0], cases[i].first);
    }
}
END_TEST

START_TEST(a_point_beside_whole_numbers_may_group_thousands) {
    const char *const ambiguous[] = {"950,x\n1.234,x", "10,x\n1.000,x"}, *const decimal[] = {
                                                                             "2,x\n1.234,x",
                                                                             "3600,x\n1.234,x",
                                                                             "0,x\n1.000,x",
                                                                             "2.000,x\n1.000,x",
                                                                             "950,0.5\n1.234,x"};
    for (size_t i = 0, first = G_N_ELEMENTS(ambiguous); i < first + G_N_ELEMENTS(decimal); i++) {
        g_autofree char *text = g_strconcat("a,b\n", i < first ? ambiguous[i] : decimal[i - first], nullptr);
        g_autoptr(Table) table = parse_text(text, WITH_HEADER, nullptr);
        double values[2];
        ck_assert_msg(table_parse_numbers(table, 0, values, nullptr) ==
                          (i < first ? COLUMN_AMBIGUOUS : COLUMN_NUMBERS),
                      "%s", text);
        ck_assert(i < first || values[1] < 2);
    }
}
END_TEST

START_TEST(decimals_are_rounded_as_the_c_library_rounds_them) {
    enum { ROWS = 5000 };
    Random random = random_stream(1, 0);
    g_autoptr(GString) text = g_string_new("x\n");
    for (int row = 0; row < ROWS; row++)
        g_string_append_printf(text, "%.*f\n", (int)random_below(&random, 18),
                               (random_uniform(&random) - 0.5) * 1e4);
    g_autoptr(Table) table = parse_text(text->str, WITH_HEADER, nullptr);
    g_autofree double *values = g_new(double, ROWS);
    ck_assert_int_eq(table_parse_numbers(table, 0, values, nullptr), COLUMN_NUMBERS);
    for (int row = 0; row < ROWS; row++)
        ck_assert_double_eq(values[row], g_ascii_strtod(table_get_cell(table, row, 0), nullptr));
}
END_TEST

SUITE(table, every_dialect_gives_the_same_table, quoted_cells_may_contain_separators_and_newlines,
      errors_are_reported_with_their_line, examples_need_no_header_and_no_last_cell,
      only_non_data_rows_are_dropped, columns_are_found_whatever_their_case,
      numbers_follow_their_column_or_are_refused, a_point_beside_whole_numbers_may_group_thousands,
      decimals_are_rounded_as_the_c_library_rounds_them)

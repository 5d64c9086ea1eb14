#include "graph/rewriting/program.h"

#include "graph/rewriting/rule_check.h"
#include "graph/rewriting/scope.h"
#include "support/util/files.h"

GraphProgram *graph_program_parse(const char *file, const char *text, size_t length, GError **error) {
    g_autoptr(GraphProgram) program = g_new0(GraphProgram, 1);
    program->file = g_strdup(file);
    program->source = g_strndup(text, length);
    program->warnings = g_ptr_array_new_with_free_func(g_free);
    program->blocks = g_ptr_array_new_with_free_func(g_free);
    program->arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    program->rules = graph_program_new_array(program);
    Gp2ParserState syntax = {
        .file = file, .text = text, .length = length, .error = error, .program = program};
    if (!syntax_parse(&syntax))
        return nullptr;
    for (guint index = 0; index < program->rules->len; index++)
        if (!check_rule(program, program->rules->pdata[index], error))
            return nullptr;
    return resolve_calls(program, syntax.declarations, error) ? g_steal_pointer(&program) : nullptr;
}

GraphProgram *graph_program_read(const char *path, GError **error) {
    size_t length;
    g_autofree char *text = read_text_file(path, MAX_PROGRAM_BYTES, &length, error);
    return text ? graph_program_parse(path, text, length, error) : nullptr;
}

GraphProgram *graph_program_find(const char *name, GError **error) {
    g_autofree char *directory = get_resource_path("tasks/graph-programs");
    g_autofree char *bundled_path =
        g_strconcat(directory, "/", name, has_extension(name, "gp2") ? "" : ".gp2", nullptr);
    bool is_bundled = !g_file_test(name, G_FILE_TEST_EXISTS) && g_file_test(bundled_path, G_FILE_TEST_EXISTS);
    return graph_program_read(is_bundled ? bundled_path : name, error);
}

void graph_program_free(GraphProgram *program) {
    g_ptr_array_unref(program->arrays);
    g_ptr_array_unref(program->blocks);
    g_ptr_array_unref(program->warnings);
    g_free(program->source);
    g_free(program->file);
    g_free(program);
}

void *graph_program_allocate(GraphProgram *program, size_t bytes) {
    void *block = g_malloc0(bytes);
    g_ptr_array_add(program->blocks, block);
    return block;
}

GPtrArray *graph_program_new_array(GraphProgram *program) {
    GPtrArray *array = g_ptr_array_new();
    g_ptr_array_add(program->arrays, array);
    return array;
}

bool formula_contains(const Gp2Formula *formula, FormulaKind kind) {
    for (int part = 0; part < formula->part_count; part++)
        if (formula_contains(formula->parts[part], kind))
            return true;
    return formula->kind == kind;
}

bool fail_at_offset(GError **error, const char *file, const char *source, SourceOffset offset,
                    const char *format, ...) {
    long line = 1, column = 1;
    for (SourceOffset position = 0; position < offset; position++) {
        bool ends_line =
            source[position] == '\n' || (source[position] == '\r' && source[position + 1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + 1;
    }
    va_list values;
    va_start(values, format);
    g_autofree char *cause = g_strdup_vprintf(format, values);
    va_end(values);
    return fail(error, "%s:%ld:%ld: %s", file, line, column, cause);
}

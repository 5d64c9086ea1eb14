#include "graph/core/scanner.h"

Scanner scanner_new(const char *path, const char *text, GError **error) {
    return (Scanner){.path = path, .cursor = text, .line_end = text, .next_line = text, .error = error};
}

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

bool is_at_line_end(Scanner *scanner) {
    while (scanner->cursor < scanner->line_end && is_blank(*scanner->cursor))
        scanner->cursor++;
    return scanner->cursor == scanner->line_end;
}

bool scan_line(Scanner *scanner) {
    if (!*scanner->next_line)
        return false;
    const char *end = scanner->next_line + strcspn(scanner->next_line, "\r\n");
    /* Concatenated files keep their byte-order marks. */
    bool has_bom = *scanner->next_line == '\xEF' && g_str_has_prefix(scanner->next_line, "\xEF\xBB\xBF");
    scanner->cursor = scanner->next_line + (has_bom ? 3 : 0);
    scanner->line_end = end;
    scanner->next_line = end + (end[0] == '\r' && end[1] == '\n') + (end[0] != '\0');
    scanner->line++;
    is_at_line_end(scanner);
    return true;
}

void scan_lines_to(Scanner *scanner, const char *position) {
    while (scanner->next_line <= position)
        scan_line(scanner);
}

void scan_line_at(Scanner *scanner, const char *position) {
    while (position > scanner->next_line && position[-1] != '\n' && position[-1] != '\r')
        position--;
    scanner->next_line = position;
    scan_line(scanner);
}

/* Text pasted from Markdown may be enclosed in code fences. */
static bool is_code_fence(const Scanner *scanner) {
    return *scanner->cursor == '`' && g_str_has_prefix(scanner->cursor, "```");
}

bool scan_content_line(Scanner *scanner, const char *comment_markers) {
    while (scan_line(scanner))
        if (scanner->cursor < scanner->line_end && !strchr(comment_markers, *scanner->cursor) &&
            !is_code_fence(scanner))
            return true;
    return false;
}

Token scan_token(Scanner *scanner) {
    is_at_line_end(scanner);
    const char *start = scanner->cursor, *end = start;
    while (end < scanner->line_end && !is_blank(*end))
        end++;
    scanner->cursor = end;
    return (Token){start, (int)(end - start)};
}

bool token_equals(Token token, const char *text) {
    return (size_t)token.length == strlen(text) && g_ascii_strncasecmp(token.start, text, token.length) == 0;
}

bool parse_token_integer(Token token, int64_t *value) {
    int64_t number = 0;
    if (token.length == 0 || token.length > 18)
        return false;
    for (int i = 0; i < token.length; i++) {
        unsigned digit = (unsigned char)token.start[i] - '0';
        if (digit > 9)
            return false;
        number = 10 * number + digit;
    }
    *value = number;
    return true;
}

bool scan_number(Scanner *scanner, const char *description, int minimum, int maximum, int *value) {
    Token token = scan_token(scanner);
    int64_t number;
    if (parse_token_integer(token, &number) && number >= minimum && number <= maximum) {
        *value = (int)number;
        return true;
    }
    if (token.length == 0)
        return scanner_fail(scanner, "the line ends where %s should be; is the file truncated?", description);
    g_autofree char *excerpt = g_utf8_make_valid(token.start, MIN(token.length, 40));
    return scanner_fail(scanner, "%s must be from %d to %d, not \"%s\"; correct this line or the header",
                        description, minimum, maximum, excerpt);
}

bool scan_edge(Scanner *scanner, EdgeList *list) {
    int from = 0, to = 0;
    if (!scan_number(scanner, "a vertex", 1, list->vertex_count, &from) ||
        !scan_number(scanner, "a vertex", 1, list->vertex_count, &to))
        return false;
    edge_list_add(list, from - 1, to - 1);
    return true;
}

bool fail_count_mismatch(Scanner *scanner, const char *description, long declared_count, long actual_count) {
    return scanner_fail(scanner, "the header declares %ld %s but the file has %ld; %s", declared_count,
                        description, actual_count,
                        actual_count < declared_count
                            ? "it is truncated, so copy it again or correct the header"
                            : "correct the header");
}

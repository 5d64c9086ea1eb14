/* Tokenizer for the line-based graph formats. It copies and owns nothing. */
#ifndef METAPHI_GRAPH_CORE_SCANNER_H
#define METAPHI_GRAPH_CORE_SCANNER_H

#include "graph/core/edge_list.h"

typedef struct {
    const char *start;
    int length;
} Token;

typedef struct {
    const char *path;
    const char *cursor, *line_end; /* the unread part of the current line */
    const char *next_line;         /* the following lines, up to a NUL */
    long line;
    GError **error;
} Scanner;

/* The new scanner is positioned before the first line. */
Scanner scanner_new(const char *path, const char *text, GError **error);

/* Advances to the next line, which may end with LF, CRLF or CR, and skips its leading whitespace. */
bool scan_line(Scanner *scanner);

/* Advances to the line that contains `position`. */
void scan_lines_to(Scanner *scanner, const char *position);

/* As scan_lines_to(), but skips the lines in between without counting them. */
void scan_line_at(Scanner *scanner, const char *position);

/* Advances to the next line that is not empty and does not start with one of `comment_markers`. */
bool scan_content_line(Scanner *scanner, const char *comment_markers);

/* Skips whitespace, and returns true at the end of the line. */
bool is_at_line_end(Scanner *scanner);

/* Returns the next whitespace-delimited token, which is empty at the end of the line. */
Token scan_token(Scanner *scanner);

/* Compares `token` with `text`, ignoring ASCII case. */
bool token_equals(Token token, const char *text);

/* Returns true, and sets *value, if `token` is an unsigned integer of at most 18 digits. */
bool parse_token_integer(Token token, int64_t *value);

/* Reads an integer from `minimum` to `maximum`, or fails with a message that contains `description`. */
bool scan_number(Scanner *scanner, const char *description, int minimum, int maximum, int *value);

/* The pattern of the fast path: `prefix`, then two integers from `minimum` to `maximum` without leading
 * zeros, separated by `separator` or, if that is 0, by one space or tab. scan_pair_line() consumes the next
 * line only if it matches. */
typedef struct {
    const char *prefix;
    char separator;
    int minimum, maximum;
} PairLinePattern;

static inline const char *scan_digits(const char *at, PairLinePattern pattern, int *value) {
    const char *start = at;
    uint64_t number = 0;
    for (unsigned digit; (digit = (unsigned char)*at - '0') <= 9; at++)
        number = 10 * number + digit;
    *value = (int)number;
    bool is_canonical = at > start && at - start < 10 && (*start != '0' || at == start + 1);
    return is_canonical && *value >= pattern.minimum && *value <= pattern.maximum ? at : nullptr;
}

static inline bool scan_pair_line(Scanner *scanner, PairLinePattern pattern, int pair[2]) {
    const char *at = scanner->next_line;
    for (const char *expected = pattern.prefix; *expected; expected++)
        if (*at++ != *expected)
            return false;
    if (!(at = scan_digits(at, pattern, &pair[0])) ||
        (pattern.separator ? *at != pattern.separator : *at != ' ' && *at != '\t') ||
        !(at = scan_digits(at + 1, pattern, &pair[1])) || at[*at == '\r'] != '\n')
        return false;
    scanner->cursor = scanner->line_end = at;
    scanner->next_line = at + (*at == '\r') + 1;
    scanner->line++;
    return true;
}

/* Reads two vertices, numbered from 1, and adds the edge between them. */
bool scan_edge(Scanner *scanner, EdgeList *list);

/* Fails, naming the current line. */
#define scanner_fail(scanner, ...) fail_at((scanner)->error, (scanner)->path, (scanner)->line, __VA_ARGS__)

/* Fails because the header's `declared_count` differs from `actual_count`. */
bool fail_count_mismatch(Scanner *scanner, const char *description, long declared_count, long actual_count);

#endif

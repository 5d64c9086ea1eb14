/* Formats integers in decimal. Several times faster than printf; format_decimal is async-signal-safe. */
#ifndef METAPHI_SUPPORT_UTIL_DECIMAL_H
#define METAPHI_SUPPORT_UTIL_DECIMAL_H

#include <glib.h>
#include <stdint.h>

constexpr int DECIMAL_BYTES = 20;

/* Writes the digits of `number` so that they end just before `end`, and returns their start. */
static inline char *format_decimal(char *end, int64_t number) {
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--end = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--end = '-';
    return end;
}

static inline void append_decimal(GString *text, int64_t number) {
    char digits[DECIMAL_BYTES], *end = digits + sizeof digits, *start = format_decimal(end, number);
    g_string_append_len(text, start, end - start);
}

#endif

#include "harness/suite.h"
#include "support/util/files.h"

#include <glib/gstdio.h>

/* Writes `bytes` to a temporary file and reads it. Returns the text, or the error message without the
 * path. */
static char *write_and_read(const char *bytes, size_t limit) {
    g_autofree char *path = nullptr;
    g_close(g_file_open_tmp(nullptr, &path, nullptr), nullptr);
    ck_assert(replace_file(path, bytes, strlen(bytes), nullptr));
    g_autoptr(GError) error = nullptr;
    char *text = read_text_file(path, limit, nullptr, &error);
    g_unlink(path);
    return text ? text : g_strdup(error->message + strlen(path));
}

START_TEST(a_byte_order_mark_is_dropped) {
    g_autofree char *text = write_and_read("\xEF\xBB\xBFx,y\n", 100);
    ck_assert_str_eq(text, "x,y\n");
}
END_TEST

START_TEST(invalid_utf8_is_rejected_with_its_line) {
    g_autofree char *text = write_and_read("a\ncaf\xE9\n", 100);
    ck_assert(g_str_has_prefix(text, ":2: this is not UTF-8"));
    g_autofree char *longer = write_and_read("a long line\nand another\ncaf\xE9 in the third\n", 100);
    ck_assert(g_str_has_prefix(longer, ":3: this is not UTF-8"));
}
END_TEST

START_TEST(an_infinite_file_is_rejected) {
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(read_text_file("/dev/zero", 1 << 20, nullptr, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "limit"));
}
END_TEST

START_TEST(a_full_device_is_an_error) {
    ck_assert(!replace_file("/dev/full", "x", 1, nullptr));
}
END_TEST

SUITE(files, a_byte_order_mark_is_dropped, invalid_utf8_is_rejected_with_its_line,
      an_infinite_file_is_rejected, a_full_device_is_an_error)

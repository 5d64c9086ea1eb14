#include "planning/decision_tree/dataset.h"

#include "support/table/numbers.h"

#include <math.h>
#include <string.h>

/* With fewer rows or distinct values than this, a column's type cannot be inferred reliably. */
constexpr int MIN_VALUES_TO_INFER_TYPE = 10;

typedef enum { ATTRIBUTE_ROLE_INFERRED, ATTRIBUTE_ROLE_CATEGORICAL, ATTRIBUTE_ROLE_IGNORED } AttributeRole;

static void clear_attribute(Attribute *attribute) {
    g_free(attribute->name);
    g_free(attribute->values);
    if (attribute->categories)
        g_ptr_array_unref(attribute->categories);
    *attribute = (Attribute){0};
}

void dataset_free(Dataset *dataset) {
    for (size_t index = 0; index < dataset->count; index++)
        clear_attribute(&dataset->attributes[index]);
    clear_attribute(&dataset->target);
    g_ptr_array_unref(dataset->notes);
    g_free(dataset->attributes);
    g_free(dataset);
}

static Dataset *allocate_dataset(size_t rows, size_t columns) {
    Dataset *dataset = g_new(Dataset, 1);
    *dataset = (Dataset){.rows = rows,
                         .attributes = g_new0(Attribute, columns),
                         .notes = g_ptr_array_new_with_free_func(g_free)};
    return dataset;
}

static Attribute make_attribute(const Table *table, size_t column, double *values) {
    const char *name = table->names[column];
    return (Attribute){.name = *name ? g_strdup(name) : g_strdup_printf("column %zu", column + 1),
                       .values = values};
}

/* Returns `text` with letter case, no-break spaces and Unicode composition normalised. Case is kept in a code
 * of one or two letters, where it may be significant, as in the genotypes Aa and AA. */
static char *normalise_category(const char *text) {
    g_autoptr(GString) spaced = g_string_new(text);
    g_string_replace(spaced, "\u00A0", " ", 0);
    const char *category = g_strstrip(spaced->str);
    g_autofree char *folded = g_utf8_casefold(category, -1);
    bool is_code = g_utf8_strlen(category, -1) <= 2 && strcmp(folded, "no") != 0;
    return g_utf8_normalize(is_code ? category : folded, -1, G_NORMALIZE_DEFAULT);
}

/* Maps categories to numbers from 1, by exact spelling and by normalised form. */
typedef struct {
    GHashTable *spellings, *normalised;
} CategoryDictionary;

static CategoryDictionary dictionary_new(void) {
    return (CategoryDictionary){g_hash_table_new(g_str_hash, g_str_equal),
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
}

static void dictionary_clear(CategoryDictionary *dictionary) {
    g_hash_table_unref(dictionary->spellings);
    g_hash_table_unref(dictionary->normalised);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CategoryDictionary, dictionary_clear)

/* Returns the number of `category`. An unknown category gets `new_number`, which may be 0 for "not found".
 * `category` must outlive `dictionary`. */
static size_t intern_category(CategoryDictionary *dictionary, const char *category, size_t new_number,
                              bool match_exactly) {
    gpointer number = g_hash_table_lookup(dictionary->spellings, category);
    if (number)
        return GPOINTER_TO_SIZE(number);
    char *key = normalise_category(category);
    gpointer equivalent = g_hash_table_lookup(dictionary->normalised, key);
    number = equivalent && !match_exactly ? equivalent : GSIZE_TO_POINTER(new_number);
    g_hash_table_insert(dictionary->normalised, key, equivalent ? equivalent : number);
    g_hash_table_insert(dictionary->spellings, (char *)category, number);
    return GPOINTER_TO_SIZE(number);
}

static void read_categories(Dataset *dataset, const Table *table, size_t column, AttributeRole role,
                            Attribute *attribute) {
    constexpr int PREFETCH_DISTANCE = 16;
    constexpr int CACHE_BITS = 8;
    struct {
        uint64_t cell;
        double value;
    } cache[1 << CACHE_BITS] = {0};
    g_auto(CategoryDictionary) dictionary = dictionary_new();
    GPtrArray *categories = attribute->categories = g_ptr_array_new_with_free_func(g_free);
    for (size_t row = 0; row < table->row_count; row++) {
        if (row + PREFETCH_DISTANCE < table->row_count)
            __builtin_prefetch(table_get_cell(table, row + PREFETCH_DISTANCE, column));
        const char *cell = table_get_cell(table, row, column);
        uint64_t key = table_pack_short_cell(table, cell),
                 cache_index = key * 0x9E3779B97F4A7C15U >> (64 - CACHE_BITS);
        if (key && cache[cache_index].cell == key) {
            attribute->values[row] = cache[cache_index].value;
            continue;
        }
        bool unknown = attribute == &dataset->target && (!*cell || !strcmp(cell, "?"));
        size_t number = unknown ? 0
                                : intern_category(&dictionary, cell, categories->len + 1,
                                                  role == ATTRIBUTE_ROLE_CATEGORICAL);
        if (number > categories->len)
            g_ptr_array_add(categories, g_strdup(cell));
        cache[cache_index].cell = key;
        cache[cache_index].value = attribute->values[row] = number ? (double)(number - 1) : NAN;
    }
    if (g_hash_table_size(dictionary.spellings) > categories->len)
        g_ptr_array_add(dataset->notes, g_strdup_printf("In %s, categories that differ only in letter case "
                                                        "are merged; --categorical keeps them distinct.",
                                                        attribute->name));
}

/* True for many numbers and a few non-numbers, or for a single non-number in a small table. */
static bool is_mostly_numbers(const Attribute *attribute, size_t rows) {
    guint count = attribute->categories->len, numeric_count = 0;
    g_autofree bool *is_text = g_new(bool, count);
    for (guint index = 0; index < count; index++) {
        const char *category = attribute_get_category(attribute, index);
        numeric_count += cell_is_number(category);
        is_text[index] = !cell_is_number(category) && !cell_is_missing(category);
    }
    size_t text_row_count = 0;
    for (size_t row = 0; row < rows; row++)
        text_row_count += is_text[(size_t)attribute->values[row]];
    return (numeric_count >= MIN_VALUES_TO_INFER_TYPE && numeric_count >= 0.8 * count) ||
           (text_row_count == 1 && numeric_count > 1 && rows > MIN_VALUES_TO_INFER_TYPE / 2);
}

/* True for quantities such as $12, 12% or 12 kg, which would lose their order as categories. */
static bool has_units(const Attribute *attribute) {
    g_autoptr(GRegex) amount =
        g_regex_new("^-?(\\p{Sc} ?-?\\d[\\d.,]*|\\d[\\d.,]*( ?[%\\p{Sc}]| \\p{L}{1,3}))$", 0, 0, nullptr);
    guint amounts = 0;
    for (guint index = 0; index < attribute->categories->len; index++)
        if (g_regex_match(amount, attribute_get_category(attribute, index), 0, nullptr))
            amounts++;
        else if (!cell_is_missing(attribute_get_category(attribute, index)))
            return false;
    return amounts >= MIN_VALUES_TO_INFER_TYPE / 2;
}

/* Infers the type of `column` and fills the last attribute, or removes that attribute if it is an
 * identifier. */
static bool infer_column(Dataset *dataset, const Table *table, size_t column, AttributeRole role,
                         GError **error) {
    Attribute *attribute = &dataset->attributes[dataset->count - 1];
    g_autoptr(GError) parse_error = nullptr;
    ColumnKind kind = role == ATTRIBUTE_ROLE_INFERRED
                          ? table_parse_numbers(table, column, attribute->values, &parse_error)
                          : COLUMN_TEXT;
    if (kind == COLUMN_NUMBERS)
        return true;
    read_categories(dataset, table, column, role, attribute);
    if (parse_error && has_units(attribute))
        return fail_at(error, table->path, table_get_line(table, 0),
                       "column %s has units in its cells; write bare numbers, or name it in --categorical",
                       attribute->name);
    if (parse_error && (kind == COLUMN_AMBIGUOUS || is_mostly_numbers(attribute, table->row_count)))
        return fail(error, "%s (or name the column in --categorical)", parse_error->message);
    if (parse_error && table->column_count > 2 && table->row_count >= MIN_VALUES_TO_INFER_TYPE &&
        attribute->categories->len == table->row_count) {
        g_ptr_array_add(
            dataset->notes,
            g_strdup_printf("%s is ignored, because it differs in every row; --categorical keeps it.",
                            attribute->name));
        clear_attribute(&dataset->attributes[--dataset->count]);
    }
    return true;
}

static bool add_attributes(Dataset *dataset, const Table *table, const AttributeRole *roles, GError **error) {
    g_autofree double **numbers = g_new0(double *, table->column_count);
    g_autofree bool *is_parsed = g_new(bool, table->column_count);
    for (size_t column = 0; column < table->column_count; column++)
        if (roles[column] == ATTRIBUTE_ROLE_INFERRED)
            numbers[column] = g_new(double, table->row_count);
    table_parse_simple_columns(table, numbers, is_parsed);
    bool ok = true;
    for (size_t column = 0; column < table->column_count; column++) {
        if (roles[column] == ATTRIBUTE_ROLE_IGNORED)
            continue;
        dataset->attributes[dataset->count++] = make_attribute(
            table, column, numbers[column] ? numbers[column] : g_new(double, table->row_count));
        ok = ok && (is_parsed[column] || infer_column(dataset, table, column, roles[column], error));
    }
    return ok;
}

static bool assign_role(const Table *table, const char *names, AttributeRole role, AttributeRole *roles,
                        GError **error) {
    g_auto(GStrv) list = g_strsplit(names ? names : "", ",", 0);
    for (char **name = list; *name; name++) {
        int column = table_find_column(table, g_strstrip(*name), error);
        if (column < 0)
            return false;
        roles[column] = role;
    }
    return true;
}

static bool read_target(Dataset *dataset, const Table *table, size_t column, AttributeRole role,
                        GError **error) {
    Attribute *target = &dataset->target;
    *target = make_attribute(table, column, g_new(double, table->row_count));
    read_categories(dataset, table, column, role, target);
    if (target->categories->len == 0 || target->categories->len > MAX_CLASSES)
        return fail_at(
            error, table->path, table_get_line(table, 0),
            "column %s holds %u classes, but a tree needs from 1 to %d; choose another with --target",
            target->name, target->categories->len, MAX_CLASSES);
    return true;
}

/* True for an unnamed column of row numbers at the left (from pandas or R), or of sparse comments at the
 * right. */
static bool is_index_or_comment_column(const Table *table, size_t column) {
    size_t numbers = 0, filled = 0;
    for (size_t row = 0; !*table->names[column] && row < table->row_count; row++) {
        numbers += g_ascii_string_to_unsigned(table_get_cell(table, row, column), 10, 0, G_MAXUINT64, nullptr,
                                              nullptr);
        filled += *table_get_cell(table, row, column) != '\0';
    }
    return !*table->names[column] &&
           (column == 0 ? numbers == table->row_count : 2 * filled < table->row_count);
}

static void ignore_unnamed_column(Dataset *dataset, size_t column, AttributeRole *roles) {
    roles[column] = ATTRIBUTE_ROLE_IGNORED;
    g_ptr_array_add(dataset->notes,
                    g_strdup_printf("Column %zu is ignored, because it has no name and holds %s.", column + 1,
                                    column ? "only a few comments" : "row numbers"));
}

/* Returns the index of the last remaining column. */
static int ignore_unnamed_columns(Dataset *dataset, const Table *table, AttributeRole *roles) {
    size_t last = table->column_count - 1;
    for (; last > 1 && is_index_or_comment_column(table, last); last--)
        ignore_unnamed_column(dataset, last, roles);
    if (last > 1 && is_index_or_comment_column(table, 0))
        ignore_unnamed_column(dataset, 0, roles);
    return (int)last;
}

Dataset *dataset_new(const Table *table, ColumnRoles roles, GError **error) {
    g_autofree AttributeRole *role = g_new0(AttributeRole, table->column_count);
    g_autoptr(Dataset) dataset = allocate_dataset(table->row_count, table->column_count);
    if (table->column_count < 2 || table->row_count >= MAX_DATASET_ROWS) {
        fail_at(error, table->path, table_get_line(table, 0),
                "a tree needs a column of classes and at least one other, in at most %d rows; this table has "
                "%zu by %zu",
                MAX_DATASET_ROWS - 1, table->row_count, table->column_count);
        return nullptr;
    }
    dataset->marks = table_detect_decimal_marks(table);
    int last = ignore_unnamed_columns(dataset, table, role);
    int target = roles.target ? table_find_column(table, roles.target, error) : last;
    if (target < 0 || !assign_role(table, roles.categorical, ATTRIBUTE_ROLE_CATEGORICAL, role, error) ||
        !assign_role(table, roles.ignored, ATTRIBUTE_ROLE_IGNORED, role, error) ||
        !read_target(dataset, table, target, role[target], error))
        return nullptr;
    role[target] = ATTRIBUTE_ROLE_IGNORED;
    return add_attributes(dataset, table, role, error) ? g_steal_pointer(&dataset) : nullptr;
}

static void encode_categories(const Table *table, size_t column, const Attribute *model, double *values,
                              GPtrArray *notes) {
    bool noted = false;
    g_auto(CategoryDictionary) dictionary = dictionary_new();
    for (size_t index = 0; index < model->categories->len; index++)
        intern_category(&dictionary, attribute_get_category(model, index), index + 1, true);
    for (size_t row = 0; row < table->row_count; row++) {
        size_t number = intern_category(&dictionary, table_get_cell(table, row, column), 0, false);
        values[row] = number ? (double)(number - 1) : NAN;
        if (!number && !noted)
            g_ptr_array_add(notes, g_strdup_printf("%s:%ld: the tree has not seen \"%s\" in %s; a node that "
                                                   "tests this column gives such a row its majority class.",
                                                   table->path, table_get_line(table, row),
                                                   table_get_cell(table, row, column), model->name));
        noted |= !number;
    }
}

static bool copy_attribute(const Attribute *model, const Table *table, int column, Attribute *copy,
                           GPtrArray *notes, GError **error) {
    *copy = make_attribute(table, column, g_new(double, table->row_count));
    if (!model->categories)
        return table_parse_numbers(table, column, copy->values, error) == COLUMN_NUMBERS;
    copy->categories = g_ptr_array_ref(model->categories);
    encode_categories(table, column, model, copy->values, notes);
    return true;
}

Dataset *dataset_new_from_model(const Dataset *model, Table *table, GError **error) {
    table->fallback_decimal_marks = model->marks;
    g_autoptr(Dataset) dataset = allocate_dataset(table->row_count, model->count);
    for (size_t index = 0; index < model->count; index++) {
        int column = table_find_column(table, model->attributes[index].name, error);
        if (column < 0 || !copy_attribute(&model->attributes[index], table, column,
                                          &dataset->attributes[dataset->count++], model->notes, error))
            return nullptr;
    }
    return g_steal_pointer(&dataset);
}

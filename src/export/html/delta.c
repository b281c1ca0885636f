#include "export/html/delta.h"

#include <string.h>

#define STEPS_PER_BLOCK 32768
#define MOST_ROWS_SEARCHED 64
/* JavaScript holds the difference of two such numbers exactly. */
#define MOST_WHOLE_DIGITS 12
#define MOST_DECIMALS 3
/* In a pattern, the byte FIRST_GAP + N stands for a number with N decimals. */
#define FIRST_GAP 1

enum edit {
    EDIT_KEEP, /* The whole section is as it was. */
    EDIT_END,
    EDIT_COPY,          /* The first row and the count follow. */
    EDIT_FIRST_PATTERN, /* Plus the pattern's number. */
};

struct column {
    GByteArray *bytes;
    int64_t last;
};

struct section {
    GPtrArray *rows, *last_rows;
    GHashTable *patterns; /* Of struct pattern, by text. */
};

struct pattern {
    unsigned number, first_column;
};

struct delta {
    struct pack *pack;
    struct section *sections;
    unsigned section_count, pattern_count;
    size_t steps;          /* In this block. */
    GString *new_patterns; /* A line for each. */
    GArray *columns;       /* Each section's edits, and then each pattern's numbers. */
    GString *pattern;
    GArray *numbers;
};

static void clear_column(void *column)
{
    g_byte_array_unref(((struct column *)column)->bytes);
}

static void add_columns(struct delta *delta, unsigned count)
{
    for (unsigned index = 0; index < count; index++) {
        struct column column = {g_byte_array_new(), 0};

        g_array_append_val(delta->columns, column);
    }
}

static struct column *column_at(const struct delta *delta, unsigned index)
{
    return &g_array_index(delta->columns, struct column, index);
}

struct delta *delta_new(struct pack *pack, unsigned section_count)
{
    struct delta *delta = g_new(struct delta, 1);

    *delta = (struct delta){
        .pack = pack,
        .sections = g_new(struct section, section_count),
        .section_count = section_count,
        .new_patterns = g_string_new(NULL),
        .columns = g_array_new(FALSE, FALSE, sizeof(struct column)),
        .pattern = g_string_new(NULL),
        .numbers = g_array_new(FALSE, FALSE, sizeof(int64_t)),
    };
    g_array_set_clear_func(delta->columns, clear_column);
    add_columns(delta, section_count);
    for (unsigned index = 0; index < section_count; index++)
        delta->sections[index] = (struct section){
            .rows = g_ptr_array_new_with_free_func(g_free),
            .last_rows = g_ptr_array_new_with_free_func(g_free),
            .patterns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        };
    return delta;
}

static void write_block(struct delta *delta)
{
    pack_number(delta->pack, delta->steps);
    pack_bytes(delta->pack, delta->new_patterns->str, delta->new_patterns->len);
    for (unsigned index = 0; index < delta->columns->len; index++) {
        GByteArray *bytes = column_at(delta, index)->bytes;

        pack_bytes(delta->pack, bytes->data, bytes->len);
        g_byte_array_set_size(bytes, 0);
    }
    g_string_truncate(delta->new_patterns, 0);
    delta->steps = 0;
}

void delta_finish(struct delta *delta)
{
    if (delta->steps > 0)
        write_block(delta);
    for (unsigned index = 0; index < delta->section_count; index++) {
        g_ptr_array_unref(delta->sections[index].rows);
        g_ptr_array_unref(delta->sections[index].last_rows);
        g_hash_table_unref(delta->sections[index].patterns);
    }
    g_string_free(delta->new_patterns, TRUE);
    g_string_free(delta->pattern, TRUE);
    g_array_unref(delta->columns);
    g_array_unref(delta->numbers);
    g_free(delta->sections);
    g_free(delta);
}

void delta_row(struct delta *delta, unsigned section, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(delta->sections[section].rows, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* Goes on with `*number`, and returns how many digits it read. */
static int read_digits(const char *text, int most, int64_t *number)
{
    int count = 0;

    for (; count < most && g_ascii_isdigit(text[count]); count++)
        *number = *number * 10 + (text[count] - '0');
    return count;
}

/* A leading zero is a number of its own, so that the text comes back as it was. */
static const char *take_number(struct delta *delta, const char *text)
{
    int64_t number = 0;
    int decimals = 0;

    text += read_digits(text, *text == '0' ? 1 : MOST_WHOLE_DIGITS, &number);
    if (*text == '.')
        decimals = read_digits(text + 1, MOST_DECIMALS, &number);
    g_array_append_val(delta->numbers, number);
    g_string_append_c(delta->pattern, (char)(FIRST_GAP + decimals));
    return decimals > 0 ? text + 1 + decimals : text;
}

static const struct pattern *split_row(struct delta *delta, struct section *section,
                                       const char *row)
{
    g_string_truncate(delta->pattern, 0);
    g_array_set_size(delta->numbers, 0);
    while (*row) {
        size_t length = strcspn(row, "0123456789");

        g_string_append_len(delta->pattern, row, (gssize)length);
        row = row[length] ? take_number(delta, row + length) : row + length;
    }

    struct pattern *pattern = g_hash_table_lookup(section->patterns, delta->pattern->str);
    if (!pattern) {
        pattern = g_new(struct pattern, 1);
        *pattern = (struct pattern){delta->pattern_count++, delta->columns->len};
        g_hash_table_insert(section->patterns, g_strdup(delta->pattern->str), pattern);
        g_string_append_printf(delta->new_patterns, "%s\n", delta->pattern->str);
        add_columns(delta, delta->numbers->len);
    }
    return pattern;
}

static void write_row(struct delta *delta, struct section *section, GByteArray *edits,
                      const char *row)
{
    const struct pattern *pattern = split_row(delta, section, row);

    pack_append_number(edits, EDIT_FIRST_PATTERN + pattern->number);
    for (unsigned index = 0; index < delta->numbers->len; index++) {
        struct column *column = column_at(delta, pattern->first_column + index);
        int64_t change = g_array_index(delta->numbers, int64_t, index) - column->last;

        pack_append_number(column->bytes, (uint64_t)(change < 0 ? -2 * change - 1 : 2 * change));
        column->last += change;
    }
}

/* How many rows from `row` on are those from `old` on in the last step. */
static unsigned count_same(const struct section *section, unsigned row, unsigned old)
{
    unsigned count = 0;

    while (row + count < section->rows->len && old + count < section->last_rows->len &&
           g_str_equal(section->rows->pdata[row + count], section->last_rows->pdata[old + count]))
        count++;
    return count;
}

/* Returns how many rows it could copy. */
static unsigned write_copy(const struct section *section, GByteArray *edits, unsigned row)
{
    unsigned old_count = section->last_rows->len;

    for (unsigned tries = 0; tries < MIN(old_count, MOST_ROWS_SEARCHED); tries++) {
        unsigned old = (row + tries) % old_count;
        unsigned count = count_same(section, row, old);

        if (count > 0) {
            pack_append_number(edits, EDIT_COPY);
            pack_append_number(edits, old);
            pack_append_number(edits, count);
            return count;
        }
    }
    return 0;
}

static void write_section(struct delta *delta, struct section *section, GByteArray *edits)
{
    unsigned count = section->rows->len;

    if (count == section->last_rows->len && count_same(section, 0, 0) == count) {
        pack_append_number(edits, EDIT_KEEP);
        return;
    }
    for (unsigned row = 0; row < count;) {
        unsigned copied = write_copy(section, edits, row);

        if (copied == 0)
            write_row(delta, section, edits, section->rows->pdata[row]);
        row += MAX(copied, 1);
    }
    pack_append_number(edits, EDIT_END);
}

void delta_end_step(struct delta *delta)
{
    for (unsigned index = 0; index < delta->section_count; index++) {
        struct section *section = &delta->sections[index];
        GPtrArray *spare = section->last_rows;

        write_section(delta, section, column_at(delta, index)->bytes);
        section->last_rows = section->rows;
        section->rows = spare;
        g_ptr_array_set_size(spare, 0);
    }
    if (++delta->steps == STEPS_PER_BLOCK)
        write_block(delta);
}

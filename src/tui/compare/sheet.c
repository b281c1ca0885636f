#include "tui/compare/sheet.h"

#include <locale.h>
#include <math.h>

#define TEXT_WIDTH 79
#define LONGEST_LABEL 28
#define LONGEST_TITLE 20
#define SHORTEST_LABEL 9
#define GAP 2

const struct section *sheet_section(const struct sheet *sheet, guint index)
{
    return &g_array_index(sheet->sections, struct section, index);
}

const char *sheet_load_title(const struct load_group *group)
{
    return group->request ? group->request : "Load";
}

const char *sheet_measure_name(enum measure measure)
{
    static const char *const names[MEASURE_COUNT] = {
        [MEASURE_DURATION] = "duration", [MEASURE_LOOP_DELAY] = "loop delay",
        [MEASURE_RATE] = "requests/s",   [MEASURE_P50] = "p50",
        [MEASURE_P99] = "p99",           [MEASURE_ERRORS] = "errors",
    };

    return names[measure];
}

struct label sheet_figure(enum measure measure, double value)
{
    if (isnan(value))
        return label_format("·");
    if (measure == MEASURE_RATE)
        return label_rate(value);
    if (measure == MEASURE_ERRORS)
        return label_number((uint64_t)value);
    /* Minutes would hide that one time is half of another. */
    if (value >= G_TIME_SPAN_SECOND)
        return label_format("%s s", label_rate(value / G_TIME_SPAN_SECOND).text);
    return label_duration((int64_t)value);
}

/* On a screen, the first column is for the mark of the selected run. */
static int gutter(const struct sheet *sheet)
{
    return sheet->selected != NO_SELECTION;
}

struct pen sheet_heading(const struct sheet *sheet, struct rect area, const char *title)
{
    struct pen pen = grid_pen(sheet->grid, area, 0);

    pen_skip_to(&pen, gutter(sheet));
    pen_write(&pen, STYLE_BOLD, title);
    return pen;
}

unsigned sheet_first_run(const struct sheet *sheet, int rows)
{
    return (unsigned)MAX(MIN(sheet->selected - rows / 2, (int)sheet->comparison->runs->len - rows),
                         0);
}

struct pen sheet_run_row(const struct sheet *sheet, struct rect area, int row, unsigned run)
{
    struct pen pen = grid_pen(sheet->grid, area, row);
    struct pen label = pen;
    bool is_selected = (int)run == sheet->selected;
    style style = is_selected ? STYLE_BOLD | STYLE_REVERSE : ROLE_PLAIN;

    label.right = MIN(label.right, label.left + sheet->margin - GAP);
    pen_repeat(&label, ROLE_ACCENT | STYLE_BOLD, is_selected ? "▶" : " ", gutter(sheet));
    if (sheet->is_numbered)
        pen_printf(&label, style, "#%u ", run + 1);
    pen_write(&label, style, comparison_run(sheet->comparison, run)->label);
    pen_skip_to(&pen, sheet->margin);
    return pen;
}

static int measure_text(const struct sheet *sheet, const char *text)
{
    return glyph_measure(sheet->grid->charset, text);
}

static void place_labels(struct sheet *sheet)
{
    const struct comparison *comparison = sheet->comparison;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    int widest = 0;

    for (guint index = 0; index < comparison->runs->len; index++) {
        char *label = comparison_run(comparison, index)->label;
        int width = measure_text(sheet, label);

        widest = MAX(widest, width);
        sheet->is_numbered |= width > LONGEST_LABEL || !g_hash_table_add(seen, label);
    }
    if (sheet->is_numbered)
        widest += measure_text(sheet, label_format("#%u ", comparison->runs->len).text);
    for (guint index = 0; index < comparison->loads->len; index++) {
        int width = measure_text(
            sheet, sheet_load_title(&g_array_index(comparison->loads, struct load_group, index)));

        widest = MAX(widest, MIN(width, LONGEST_TITLE));
    }
    sheet->margin = gutter(sheet) + CLAMP(widest, SHORTEST_LABEL, LONGEST_LABEL) + GAP;
}

/* The reason that every run has for not finishing, or NULL. */
static const char *common_reason(const struct comparison *comparison)
{
    const struct figures *first = run_figures(comparison_run(comparison, 0));

    for (guint index = 0; index < comparison->runs->len; index++) {
        const struct figures *figures = run_figures(comparison_run(comparison, index));

        if (!figures || g_strcmp0(figures->reason, first->reason) != 0)
            return NULL;
    }
    return first->reason;
}

static void write_notes(struct sheet *sheet)
{
    const struct comparison *comparison = sheet->comparison;
    const char *common = common_reason(comparison);

    if (common)
        g_ptr_array_add(sheet->notes, g_strdup_printf("Every run: %s", common));
    for (guint index = 0; index < comparison->runs->len; index++) {
        const struct compared_run *run = comparison_run(comparison, index);
        const char *reason = run_figures(run) && !common ? run->figures->reason : NULL;

        if (sheet->is_numbered &&
            measure_text(sheet, label_format("#%u %s", index + 1, run->label).text) > LONGEST_LABEL)
            g_ptr_array_add(sheet->notes, g_strdup_printf("#%u is %s", index + 1, run->label));
        if (reason && sheet->is_numbered)
            g_ptr_array_add(sheet->notes, g_strdup_printf("#%u: %s", index + 1, reason));
        else if (reason)
            g_ptr_array_add(sheet->notes, g_strdup_printf("%s: %s", run->label, reason));
    }
}

static int count_note_rows(const struct sheet *sheet, guint index)
{
    return grid_count_rows(sheet->grid, sheet->notes->pdata[index],
                           sheet->grid->width - gutter(sheet));
}

static void draw_notes(const struct sheet *sheet, const struct section *section, struct rect area)
{
    int bottom = area.y + area.height;
    struct rect note = {gutter(sheet), area.y + 1, area.width - gutter(sheet), 0};

    sheet_heading(sheet, area, section->name);
    for (guint index = 0; index < sheet->notes->len; index++, note.y += note.height) {
        int rows = count_note_rows(sheet, index);

        note.height = MIN(rows, bottom - note.y);
        grid_paragraph(sheet->grid, note, ROLE_PLAIN, sheet->notes->pdata[index]);
    }
}

static void add_notes(struct sheet *sheet)
{
    struct section section = {"Notes", draw_notes, 1, 1, NULL};

    write_notes(sheet);
    for (guint index = 0; index < sheet->notes->len; index++)
        section.least = section.most += count_note_rows(sheet, index);
    if (sheet->notes->len > 0)
        g_array_append_val(sheet->sections, section);
}

void sheet_init(struct sheet *sheet, const struct comparison *comparison, struct grid *grid,
                int selected)
{
    *sheet = (struct sheet){
        .comparison = comparison,
        .grid = grid,
        .selected = selected,
        .sections = g_array_new(FALSE, FALSE, sizeof(struct section)),
        .notes = g_ptr_array_new_with_free_func(g_free),
    };
    place_labels(sheet);
    table_add_sections(sheet);
    add_notes(sheet);
    timelines_add_section(sheet);
    curve_add_sections(sheet);
    output_add_section(sheet);
}

void sheet_release(struct sheet *sheet)
{
    g_array_unref(sheet->sections);
    g_ptr_array_unref(sheet->notes);
}

char *sheet_text(const struct comparison *comparison)
{
    /* Any other category would change how numbers are written. */
    setlocale(LC_CTYPE, "");

    struct grid grid = {.width = TEXT_WIDTH, .charset = glyph_locale_charset()};
    struct rect area = {0, 0, TEXT_WIDTH, grid_count_rows(&grid, comparison->title, TEXT_WIDTH)};
    struct sheet sheet;
    int height = area.height;

    sheet_init(&sheet, comparison, &grid, NO_SELECTION);
    for (guint index = 0; index < sheet.sections->len; index++)
        height += 1 + sheet_section(&sheet, index)->most;
    grid_reset(&grid, TEXT_WIDTH, height);
    grid_paragraph(&grid, area, ROLE_PLAIN, comparison->title);
    for (guint index = 0; index < sheet.sections->len; index++) {
        const struct section *section = sheet_section(&sheet, index);

        area.y += area.height + 1;
        area.height = section->most;
        section->draw(&sheet, section, area);
    }

    char *text = grid_text(&grid);
    sheet_release(&sheet);
    grid_release(&grid);
    return text;
}

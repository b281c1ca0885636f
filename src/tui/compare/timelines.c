/* A timeline for each run, all on one scale. */
#include "compare/profile.h"
#include "tui/compare/sheet.h"

static const struct {
    const char *glyph;
    style style;
} looks[DOING_COUNT] = {
    [DOING_NOTHING] = {" ", ROLE_PLAIN},   [DOING_SLEEP] = {"─", ROLE_FAINT},
    [DOING_LITTLE] = {"▃", ROLE_GOOD},     [DOING_POOL_WORK] = {"▆", ROLE_ACCENT},
    [DOING_JAVASCRIPT] = {"█", ROLE_GOOD}, [DOING_BLOCK] = {"╳", ROLE_ERROR},
};

/* Returns a bit for each look that it used. */
static unsigned draw_timeline(struct pen pen, const struct figures *figures, int64_t scale)
{
    int count = pen_room(&pen) - 1;
    unsigned used = 0;

    if (!figures || count <= 0)
        return 0;

    g_autofree enum doing *doings = g_new(enum doing, count);
    profile_measure(figures, scale, doings, count);
    for (int part = 0; part < count; part++) {
        pen_write(&pen, looks[doings[part]].style, looks[doings[part]].glyph);
        used |= 1U << doings[part];
    }
    if (figures->duration > scale)
        pen_write(&pen, ROLE_WARNING | STYLE_BOLD, "→");
    return used;
}

static void draw_scale(const struct sheet *sheet, struct pen pen, double scale, unsigned used)
{
    pen.right--;
    pen_skip_to(&pen, sheet->margin);
    pen_write_right(&pen, ROLE_PLAIN, sheet_figure(MEASURE_DURATION, scale).text);
    pen_write(&pen, ROLE_PLAIN, "0 ");
    for (enum doing doing = DOING_SLEEP; doing < DOING_COUNT; doing++) {
        if (!(used & 1U << doing))
            continue;
        pen_printf(&pen, looks[doing].style, "  %s", looks[doing].glyph);
        pen_printf(&pen, ROLE_FAINT, " %s", doing_name(doing));
    }
}

static void draw_timelines(const struct sheet *sheet, const struct section *section,
                           struct rect area)
{
    double scale = comparison_peak(sheet->comparison, MEASURE_DURATION, NULL);
    unsigned run = sheet_first_run(sheet, area.height - 1), used = 0;

    for (int row = 1; row < area.height; row++, run++)
        used |= draw_timeline(sheet_run_row(sheet, area, row, run),
                              run_figures(comparison_run(sheet->comparison, run)), (int64_t)scale);
    draw_scale(sheet, sheet_heading(sheet, area, section->name), scale, used);
}

void timelines_add_section(struct sheet *sheet)
{
    int rows = 1 + (int)sheet->comparison->runs->len;
    struct section section = {"Timelines", draw_timelines, rows, rows, NULL};

    if (sheet->comparison->measured > 0)
        g_array_append_val(sheet->sections, section);
}

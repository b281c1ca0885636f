/* The first difference in the runs' output. */
#include "tui/compare/sheet.h"

#include <string.h>

static void draw_excerpt(struct pen pen, const struct difference *difference, const char *text)
{
    const char *parting = text + difference->shared;
    const char *end = text + strcspn(text, "\n");

    if (difference->skips_start)
        pen_write(&pen, ROLE_FAINT, "…");
    pen_write_range(&pen, ROLE_PLAIN, text, parting);
    pen_write_range(&pen, ROLE_WARNING | STYLE_BOLD, parting, end);
    if (!*parting)
        pen_write(&pen, ROLE_FAINT, "(no more output)");
    else if (parting == end)
        pen_write(&pen, ROLE_FAINT, "(end of line)");
}

static struct label sum_up(const struct difference *difference)
{
    const char *whose = "every run";

    for (unsigned run = 0; run < difference->count; run++)
        if (!difference->excerpts[run].is_compared)
            whose = "every run that did not break off";
    if (!difference->is_found)
        return label_format(difference->has_output ? "no difference: the same in %s"
                                                   : "no difference: empty in %s",
                            whose);
    return label_format("%s at line %s, column %s",
                        difference->stream == STREAM_OUTPUT ? "first differs"
                                                            : "only stderr differs,",
                        label_number(difference->line).text, label_number(difference->column).text);
}

/* Short of room, it shows the first run, and from the selected one on those that differ from it. */
static void draw_excerpts(const struct sheet *sheet, struct rect area, bool is_brief)
{
    const struct difference *difference = sheet->comparison->difference;
    const struct excerpt *excerpts = difference->excerpts;
    unsigned first = 0, start = is_brief ? (unsigned)sheet->selected : 0;

    while (!excerpts[first].text)
        first++;
    draw_excerpt(sheet_run_row(sheet, area, 1, first), difference, excerpts[first].text);
    for (unsigned step = 0, row = 2; step < difference->count; step++) {
        unsigned run = (start + step) % difference->count;
        const char *text = excerpts[run].text;

        if (text && run != first && !(is_brief && g_str_equal(text, excerpts[first].text)))
            draw_excerpt(sheet_run_row(sheet, area, (int)row++, run), difference, text);
    }
}

static void draw_output(const struct sheet *sheet, const struct section *section, struct rect area)
{
    const struct difference *difference = sheet->comparison->difference;
    struct pen heading = sheet_heading(sheet, area, section->name);

    pen_skip_to(&heading, sheet->margin);
    pen_write(&heading, difference->is_found ? ROLE_WARNING : ROLE_GOOD, sum_up(difference).text);
    if (difference->is_found)
        draw_excerpts(sheet, area, area.height < section->most);
}

void output_add_section(struct sheet *sheet)
{
    const struct difference *difference = sheet->comparison->difference;
    struct section section = {"Output", draw_output, 1, 1, NULL};

    if (!difference)
        return;
    for (unsigned run = 0; run < difference->count; run++)
        section.most += difference->excerpts[run].text != NULL;
    section.least += difference->is_found ? 2 : 0;
    g_array_append_val(sheet->sections, section);
}

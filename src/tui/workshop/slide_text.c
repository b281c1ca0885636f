/* A slide's prose, and how its exercise stands. */
#include "deck/aim.h"
#include "tui/workshop/stage.h"

#include <string.h>

#define LIST_INDENT 3
#define ASIDE_INDENT 2
#define RESULT_INDENT 4

static style style_at(const struct block *block, const char *byte)
{
    static const style of_kind[] = {[BLOCK_HEADING] = ROLE_ACCENT | STYLE_BOLD,
                                    [BLOCK_QUOTE] = ROLE_FAINT,
                                    [BLOCK_CODE] = ROLE_PLAIN};
    unsigned emphasis = block->emphases->data[byte - block->text->str];

    return (emphasis & EMPHASIS_CODE ? ROLE_FUNCTION : of_kind[block->kind]) |
           (emphasis & EMPHASIS_STRONG ? STYLE_BOLD : 0);
}

static void write_row(const struct block *block, struct pen pen, const char *start, const char *end)
{
    while (start < end) {
        const char *next = start;

        while (next < end && style_at(block, next) == style_at(block, start))
            next++;
        pen_write_range(&pen, style_at(block, start), start, next);
        start = next;
    }
}

static void write_block(const struct block *block, struct flow *flow)
{
    bool is_aside = block->kind == BLOCK_CODE || block->kind == BLOCK_QUOTE;
    int indent = (int)block->depth * LIST_INDENT + (is_aside ? ASIDE_INDENT : 0);
    struct pen margin = flow_pen(flow, ((int)block->depth - 1) * LIST_INDENT);
    const char *start = block->text->str;

    if (block->marker)
        pen_write(&margin, ROLE_ACCENT, block->marker);
    do {
        const char *line_end = start + strcspn(start, "\n");
        const char *end = flow_wrap(flow, indent, start, line_end);

        write_row(block, flow_pen(flow, indent), start, end);
        start = end + (*end == '\n');
        flow->row++;
    } while (*start);
}

static void write_grade(struct flow *flow, enum grade grade)
{
    flow_text(flow, 0, (grade == GRADE_RIGHT ? ROLE_GOOD : ROLE_WARNING) | STYLE_BOLD,
              grade == GRADE_RIGHT ? "Right." : "Not quite.");
}

static void write_option(struct flow *flow, const char *lead, const struct exercise *exercise,
                         unsigned option)
{
    g_autofree char *text = g_strconcat(lead, exercise->choice->options[option], NULL);

    flow_text(flow, 0, STYLE_BOLD, text);
    if (exercise->reasons[option])
        flow_text(flow, ASIDE_INDENT, ROLE_PLAIN, exercise->reasons[option]);
}

static void write_choice(const struct stage *stage, struct flow *flow, enum grade grade)
{
    const struct exercise *exercise = &stage->visit.slide->exercise;
    const GPtrArray *answers = exercise->choice->answers;
    const char *given = stage->visit.sheet.answer;

    if (grade == GRADE_OPEN) {
        answer_sheet_draw(&stage->visit.sheet, flow);
        return;
    }
    write_grade(flow, grade);
    if (*given && grade == GRADE_WRONG)
        write_option(flow, "You said: ", exercise, QUESTION_OPTION(*given));
    for (unsigned index = 0; index < answers->len; index++)
        write_option(flow, "The answer: ", exercise,
                     QUESTION_OPTION(*(const char *)answers->pdata[index]));
}

static void write_prediction(struct flow *flow, enum grade grade)
{
    if (grade == GRADE_OPEN)
        flow_text(flow, 0, ROLE_ACCENT | STYLE_BOLD, "Press Enter to make your prediction.");
    else
        write_grade(flow, grade);
}

static void write_aim(struct flow *flow, const struct aim *aim, const struct aim_result *result)
{
    struct pen pen = flow_pen(flow, 0);
    g_autofree char *text = g_strjoin(
        ": ", aim->wording, result && *result->seen.text ? result->seen.text : NULL, NULL);

    if (aim->kind == AIM_CLEAN_END && (!result || result->is_met))
        return;
    if (!result)
        pen_write(&pen, ROLE_FAINT, " •");
    else
        pen_write(&pen, (result->is_met ? ROLE_GOOD : ROLE_ERROR) | STYLE_BOLD,
                  result->is_met ? "yes" : "no");
    flow_text(flow, RESULT_INDENT, ROLE_PLAIN, text);
    if (aim->kind != AIM_OUTPUT || (result && result->is_met))
        return;

    g_auto(GStrv) lines = g_strsplit(aim->subject, "\n", -1);
    for (char **line = lines; line[0] && line[1]; line++)
        flow_text(flow, RESULT_INDENT + ASIDE_INDENT, ROLE_FUNCTION, *line);
}

static void write_goal(const struct stage *stage, struct flow *flow)
{
    const struct visit *visit = &stage->visit;
    const GPtrArray *aims = visit->slide->exercise.aims;

    if (!visit->results)
        flow_text(flow, 0, STYLE_BOLD, "Goal");
    else if (aims_are_met(visit->results))
        flow_text(flow, 0, ROLE_GOOD | STYLE_BOLD, "Goal met");
    else
        flow_text(flow, 0, ROLE_WARNING | STYLE_BOLD, "Goal not met yet");
    for (unsigned index = 0; index < aims->len; index++)
        write_aim(flow, aims->pdata[index],
                  visit->results ? &g_array_index(visit->results, struct aim_result, index) : NULL);
}

static void write_score(const struct stage *stage, struct flow *flow)
{
    struct score score = logbook_score(stage->logbook);

    flow_text(flow, 0, STYLE_BOLD, label_format("%u right of %u.", score.right, score.all).text);
    flow->row++;
    for (unsigned index = 0; index < stage->deck->slides->len; index++) {
        const struct slide *slide = stage->deck->slides->pdata[index];
        enum grade grade = logbook_grade(stage->logbook, slide);
        struct pen pen = flow_pen(flow, 0);

        if (slide->exercise.kind == EXERCISE_NONE)
            continue;
        pen_printf(&pen, grade == GRADE_RIGHT ? ROLE_GOOD : ROLE_WARNING, "%-7s",
                   grade_name(grade));
        pen_printf(&pen, ROLE_PLAIN, "%2u %s", index + 1, slide->title);
        flow->row++;
    }
}

void slide_write(const struct stage *stage, struct flow *flow)
{
    const struct slide *slide = stage->visit.slide;

    if (!slide) {
        write_score(stage, flow);
        return;
    }
    for (unsigned index = 0; index < slide->blocks->len; index++) {
        const struct block *block = slide->blocks->pdata[index];

        if (index > 0)
            flow->row +=
                !block->marker || ((struct block *)slide->blocks->pdata[index - 1])->depth == 0;
        write_block(block, flow);
    }
    flow->row += slide->blocks->len > 0 && slide->exercise.kind != EXERCISE_NONE;
    if (slide->exercise.kind == EXERCISE_CHOICE)
        write_choice(stage, flow, logbook_grade(stage->logbook, slide));
    else if (slide->exercise.kind == EXERCISE_PREDICT)
        write_prediction(flow, logbook_grade(stage->logbook, slide));
    else if (slide->exercise.kind == EXERCISE_FIX)
        write_goal(stage, flow);
}

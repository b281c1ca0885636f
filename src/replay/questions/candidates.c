/* What is worth asking about, of all that a run prints or calls. */
#include "replay/questions/evidence.h"

/* Where there are too many lines to ask about all, more of the same are added only up to this. */
#define ENOUGH_LINES 4
#define MOST_TASKS_OF_A_KIND 1000

static struct candidate *find_label(GArray *candidates, const char *text)
{
    for (unsigned index = 0; index < candidates->len; index++)
        if (g_str_equal(CANDIDATE(candidates, index)->label.text, text))
            return CANDIDATE(candidates, index);
    return NULL;
}

enum novelty {
    NEW_PLACE = 1 << 0,
    NEW_TASK = 1 << 1,
};

static bool is_new(const GPtrArray *chosen, const struct moment *line, unsigned novelty)
{
    for (unsigned index = 0; index < chosen->len; index++) {
        const struct moment *other = chosen->pdata[index];

        if (other == line || ((novelty & NEW_PLACE) && place_equals(other->place, line->place)) ||
            ((novelty & NEW_TASK) && other->run == line->run))
            return false;
    }
    return true;
}

static void choose_lines(GPtrArray *chosen, const GPtrArray *lines, unsigned novelty, unsigned most)
{
    for (unsigned index = 0; index < lines->len && chosen->len < most; index++)
        if (is_new(chosen, lines->pdata[index], novelty))
            g_ptr_array_add(chosen, lines->pdata[index]);
}

bool candidates_add_lines(GArray *candidates, const struct survey *survey)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    bool has_repeats = false;

    for (unsigned index = 0; index < survey->lines->len; index++) {
        struct moment *line = MOMENT(survey->lines, index);

        if (g_hash_table_add(seen, (char *)line->text))
            g_ptr_array_add(firsts, line);
        else
            g_hash_table_add(repeated, (char *)line->text);
    }
    choose_lines(chosen, firsts, NEW_PLACE | NEW_TASK, QUESTION_MOST_OPTIONS);
    choose_lines(chosen, firsts, NEW_PLACE, QUESTION_MOST_OPTIONS);
    choose_lines(chosen, firsts, NEW_TASK, ENOUGH_LINES + 2);
    choose_lines(chosen, firsts, 0,
                 firsts->len <= QUESTION_MOST_OPTIONS ? firsts->len : ENOUGH_LINES);
    for (unsigned index = 0; index < chosen->len; index++) {
        const struct moment *line = chosen->pdata[index];
        struct candidate candidate = {label_format("%s", line->text), .place = line->place};

        g_array_append_val(candidates, candidate);
        has_repeats |= g_hash_table_contains(repeated, line->text);
    }
    return has_repeats;
}

struct label task_standing(const struct state *state, const struct task *task)
{
    if (task->queue != NO_QUEUE)
        return label_format("in the %s queue", label_queue(task->queue));
    return label_format("%s %s", task->due == NO_TIME ? "waiting" : "due",
                        label_wait(state, task).text);
}

/* Of the ticks and promise handlers of Node and of libraries, a learner can know nothing. */
static bool is_foreseeable(const struct task *task)
{
    switch (task->kind) {
    case TASK_TICK:
    case TASK_MICROTASK:
    case TASK_THEN:
    case TASK_CATCH:
    case TASK_FINALLY:
    case TASK_AWAIT:
    case TASK_REJECTION:
        return task->place.line > 0;
    default:
        return !task_is_hidden(task) && task->queue != QUEUE_MAIN;
    }
}

static void add_tasks(GArray *candidates, const struct state *state, const struct task **tasks,
                      size_t count)
{
    for (size_t index = 0; index < count; index++) {
        const struct task *task = tasks[index];
        struct label label =
            label_format("%s, %s", label_task(task).text, task_standing(state, task).text);
        struct candidate fresh = {label, task_line(task), *task, NULL};

        if (!is_foreseeable(task))
            continue;

        struct candidate *alike = find_label(candidates, fresh.label.text);
        if (!alike) {
            fresh.tasks = g_array_new(FALSE, FALSE, sizeof task->id);
            g_array_append_val(candidates, fresh);
        }
        g_array_append_val(alike ? alike->tasks : fresh.tasks, task->id);
    }
}

static bool stands_for(const struct candidate *candidate, int64_t task)
{
    for (unsigned index = 0; index < candidate->tasks->len; index++)
        if (g_array_index(candidate->tasks, int64_t, index) == task)
            return true;
    return false;
}

static unsigned find_winner(const GArray *candidates, const struct survey *survey)
{
    for (unsigned start = 0; start < survey->starts->len; start++)
        for (unsigned index = 0; index < candidates->len; index++)
            if (stands_for(CANDIDATE(candidates, index), MOMENT(survey->starts, start)->task))
                return index;
    return 0;
}

void candidates_add_callbacks(GArray *candidates, const struct survey *survey,
                              const struct state *state)
{
    const struct task *tasks[MOST_TASKS_OF_A_KIND];

    for (enum queue queue = 0; queue < QUEUE_COUNT; queue++)
        add_tasks(candidates, state, tasks,
                  state_queue(&state->loop, queue, tasks, G_N_ELEMENTS(tasks)));
    add_tasks(candidates, state, tasks, state_waiting(&state->loop, tasks, G_N_ELEMENTS(tasks)));

    unsigned winner = find_winner(candidates, survey);
    for (unsigned index = candidates->len; candidates->len > QUESTION_MOST_OPTIONS;)
        if (--index != winner)
            g_array_remove_index(candidates, index);
}

/* A line that tells a time reads differently after another race, so its place may have to do. */
static const struct moment *find_line(const struct candidate *candidate, const GArray *lines)
{
    const struct moment *from_place = NULL;
    unsigned count = 0;

    for (unsigned index = 0; index < lines->len; index++) {
        const struct moment *line = MOMENT(lines, index);

        if (g_str_equal(line->text, candidate->label.text))
            return line;
        if (place_equals(line->place, candidate->place) && ++count == 1)
            from_place = line;
    }
    return count == 1 ? from_place : NULL;
}

const struct moment *candidate_find(const struct candidate *candidate, const struct survey *survey)
{
    if (!candidate->tasks)
        return find_line(candidate, survey->lines);
    for (unsigned index = 0; index < survey->starts->len; index++)
        if (stands_for(candidate, MOMENT(survey->starts, index)->task))
            return MOMENT(survey->starts, index);
    return NULL;
}

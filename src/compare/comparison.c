#include "compare/comparison.h"

#include "replay/requests.h"

#include <math.h>

static void free_run(void *data)
{
    struct compared_run *run = data;

    g_free(run->label);
    g_free(run->file);
    g_free(run->series);
    g_ptr_array_unref(run->settings);
    figures_free(run->figures);
    g_free(run);
}

struct comparison *comparison_new(void)
{
    struct comparison *comparison = g_new0(struct comparison, 1);

    comparison->runs = g_ptr_array_new_with_free_func(free_run);
    comparison->loads = g_array_new(FALSE, FALSE, sizeof(struct load_group));
    return comparison;
}

void comparison_free(struct comparison *comparison)
{
    difference_free(comparison->difference);
    g_array_unref(comparison->loads);
    g_ptr_array_unref(comparison->runs);
    g_free(comparison->swept);
    g_free(comparison->title);
    g_free(comparison);
}

struct compared_run *comparison_add(struct comparison *comparison)
{
    struct compared_run *run = g_new0(struct compared_run, 1);

    run->settings = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(comparison->runs, run);
    return run;
}

struct compared_run *comparison_run(const struct comparison *comparison, unsigned index)
{
    return comparison->runs->pdata[index];
}

const struct figures *run_figures(const struct compared_run *run)
{
    return run->figures && run->figures->is_whole ? run->figures : NULL;
}

bool comparison_is_whole(const struct comparison *comparison)
{
    return comparison->measured == comparison->runs->len;
}

static struct load_group group_of(const struct state *state, unsigned index)
{
    struct load_group group = {state_load(state, index)->request, 0};

    for (unsigned earlier = 1; earlier < index; earlier++)
        group.repeat += g_strcmp0(state_load(state, earlier)->request, group.request) == 0;
    return group;
}

static bool is_in_group(const struct load_group *group, struct load_group load)
{
    return !group->request ||
           (g_strcmp0(group->request, load.request) == 0 && group->repeat == load.repeat);
}

static void add_group(GArray *groups, struct load_group load)
{
    for (guint index = 0; index < groups->len; index++)
        if (is_in_group(&g_array_index(groups, struct load_group, index), load))
            return;
    g_array_append_val(groups, load);
}

static void group_loads(struct comparison *comparison)
{
    GArray *groups = g_array_set_size(comparison->loads, 0);
    bool has_several = false;

    for (guint index = 0; index < comparison->runs->len; index++) {
        const struct figures *figures = run_figures(comparison_run(comparison, index));

        for (unsigned load = 1; figures && load < state_load_count(figures->state); load++) {
            add_group(groups, group_of(figures->state, load));
            has_several |= load > 1;
        }
    }
    if (groups->len > 1 && !has_several)
        g_array_index(g_array_set_size(groups, 1), struct load_group, 0).request = NULL;
}

bool comparison_trusts(const struct comparison *comparison, const struct compared_run *run)
{
    static const int ranks[] = {[VERDICT_FINISHED] = 2,
                                [VERDICT_STOPPED] = 1,
                                [VERDICT_INCOMPLETE] = 1,
                                [VERDICT_FAILED] = 0};

    if (!run_figures(run))
        return false;
    for (guint index = 0; index < comparison->runs->len; index++) {
        const struct figures *other = run_figures(comparison_run(comparison, index));

        if (other && ranks[other->verdict] > ranks[run->figures->verdict])
            return false;
    }
    return true;
}

/* A run that broke off would hide how the others differ, if there are two others. */
static void compare_output(struct comparison *comparison)
{
    guint count = comparison->runs->len, trusted = 0;
    g_autofree const struct figures **chosen = g_new0(const struct figures *, count);

    for (guint index = 0; index < count; index++)
        trusted += comparison_trusts(comparison, comparison_run(comparison, index));
    for (guint index = 0; index < count; index++) {
        const struct compared_run *run = comparison_run(comparison, index);

        if (trusted < 2 || comparison_trusts(comparison, run))
            chosen[index] = run->figures;
    }
    comparison->difference = difference_find(chosen, count);
}

bool comparison_read(struct comparison *comparison, int64_t microseconds)
{
    for (guint index = 0; index < comparison->runs->len; index++) {
        struct figures *figures = comparison_run(comparison, index)->figures;

        if (!figures || figures->is_whole)
            continue;
        figures_read(figures, microseconds);
        comparison->measured += figures->is_whole;
        group_loads(comparison);
        if (comparison_is_whole(comparison))
            compare_output(comparison);
        return true;
    }
    return false;
}

static double measure_load(const struct state *state, unsigned index, enum measure measure)
{
    const struct load *load = state_load(state, index);

    if (measure == MEASURE_ERRORS)
        return (double)load->errors;
    if (measure == MEASURE_RATE)
        return load_per_second(load);
    if (load->answered == 0)
        return NAN;
    return (double)load_percentile(state, index, measure == MEASURE_P50 ? 50 : 99);
}

double run_measure(const struct compared_run *run, enum measure measure,
                   const struct load_group *group)
{
    const struct figures *figures = run_figures(run);

    if (!figures)
        return NAN;
    if (measure < MEASURE_RATE)
        return (double)(measure == MEASURE_DURATION ? figures->duration : figures->loop_delay);
    for (unsigned load = 1; load < state_load_count(figures->state); load++)
        if (is_in_group(group, group_of(figures->state, load)))
            return measure_load(figures->state, load, measure);
    return NAN;
}

double comparison_peak(const struct comparison *comparison, enum measure measure,
                       const struct load_group *group)
{
    double peak = 0;

    for (guint index = 0; index < comparison->runs->len; index++) {
        const struct compared_run *run = comparison_run(comparison, index);

        if (comparison_trusts(comparison, run))
            peak = fmax(peak, run_measure(run, measure, group));
    }
    return peak;
}

#include "replay/waterfall.h"

#define SHORTEST_LATENCY 100 /* Microseconds. */

static const char *const part_words[PART_COUNT] = {
    [PART_RUNNING] = "running",   [PART_WAITING] = "waiting", [PART_ON_POOL] = "on pool",
    [PART_POOL_QUEUE] = "queued", [PART_IO] = "I/O",
};

GPtrArray *waterfall_requests(const struct state *state)
{
    GPtrArray *requests = g_ptr_array_new();

    for (const struct request *next = NULL; (next = state_next_request(state, next));)
        g_ptr_array_add(requests, (void *)next);
    return requests;
}

int64_t waterfall_featured(const struct state *state)
{
    if (state->step.has_request)
        return state->step.request;

    /* Tidying up after a request goes on long after it has ended. */
    const struct request *request = state_request(state, state->loop.current.task.request);
    bool is_in_task = state->loop.running || state->step.ends_task;
    return is_in_task && request && request->end == NO_TIME ? request->id : NO_ID;
}

static const struct request *request_at(const GPtrArray *requests, size_t index)
{
    return requests->pdata[index];
}

size_t waterfall_first_row(const struct state *state, const GPtrArray *requests, size_t rows)
{
    int64_t featured_id = waterfall_featured(state);
    size_t open = 0, featured = 0;

    while (open < requests->len && request_at(requests, open)->end != NO_TIME)
        open++;
    while (featured < requests->len && request_at(requests, featured)->id != featured_id)
        featured++;

    size_t first = open - MIN(open, 1);
    if (featured == requests->len)
        return first;
    return CLAMP(first, featured - MIN(featured, rows - 1), featured);
}

struct label waterfall_totals(const struct state *state)
{
    return label_format("%s open, %s done",
                        label_number(state->requests_begun - state->requests_ended).text,
                        label_number(state->requests_ended).text);
}

struct readout waterfall_outcome(const struct request *request, bool is_brief)
{
    if (request->end == NO_TIME)
        return (struct readout){label_format("%s", part_words[request_part(request)]), TONE_PLAIN};
    if (request->error)
        return (struct readout){
            label_quote(is_brief ? "failed" : request->error, WATERFALL_LINE_CHARACTERS),
            TONE_ERROR};

    int64_t time = request->end - request->start;
    struct label latency = time < SHORTEST_LATENCY ? label_format("<0.1 ms") : label_duration(time);
    enum tone tone = request_has_failed(request) ? TONE_ERROR : TONE_PLAIN;
    if (!is_brief)
        return (struct readout){label_format("%d %s", request->status, latency.text), tone};
    return (struct readout){tone == TONE_ERROR ? label_format("%d", request->status) : latency,
                            tone};
}

struct label waterfall_legend(enum request_part part)
{
    return label_format("%s%s", part_words[part], part == PART_WAITING ? " for the loop" : "");
}

struct label waterfall_load(const struct state *state, unsigned index)
{
    const struct load *load = state_load(state, index);

    if (index == 0)
        return label_format("Other clients: %s done", label_number(load->ended).text);
    return label_format("%s: %s of %s", label_quote(load->request, WATERFALL_LINE_CHARACTERS).text,
                        label_number(load->ended).text, label_number((uint64_t)load->planned).text);
}

static struct readout percentile(const struct state *state, unsigned index, unsigned percent)
{
    struct label latency = label_duration(load_percentile(state, index, percent));

    return (struct readout){label_format("p%u %s", percent, latency.text), TONE_PLAIN};
}

size_t waterfall_figures(const struct state *state, unsigned index,
                         struct readout out[WATERFALL_FIGURES])
{
    const struct load *load = state_load(state, index);
    size_t count = 0;

    if (load->errors > 0)
        out[count++] = (struct readout){label_count(load->errors, "error"), TONE_ERROR};
    if (load->answered == 0)
        return count;
    /* The clients of no load may pause for as long as they like, so a rate would say little. */
    if (index > 0)
        out[count++] = (struct readout){
            label_format("%s/s", label_rate(load_per_second(load)).text), TONE_STRONG};
    out[count++] = percentile(state, index, 50);
    out[count++] = percentile(state, index, 99);
    return count;
}

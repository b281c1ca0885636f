#include "replay/requests.h"

#include "replay/store.h"

#define DIGIT_BITS 8
#define DIGITS (1 << DIGIT_BITS)

const struct request *state_request(const struct state *state, int64_t id)
{
    const struct table *requests = &state->store->requests;

    return id == NO_ID ? NULL : table_record(requests, table_find(requests, id));
}

const struct request *state_next_request(const struct state *state, const struct request *request)
{
    const struct table *requests = &state->store->requests;

    return table_record(requests, request ? table_next(requests, table_find(requests, request->id))
                                          : state_request_order(state)->first);
}

unsigned state_load_count(const struct state *state)
{
    return state->store->loads->len;
}

const struct load *state_load(const struct state *state, unsigned index)
{
    return &g_array_index(state->store->loads, struct load, index);
}

enum request_part request_part(const struct request *request)
{
    enum request_part part = 0;

    if (request->loop == NO_ID)
        return PART_WAITING;
    while (part < PART_IO && request->holds[part] == 0)
        part++;
    return part;
}

static void drop_shortest_stretch(struct request *request)
{
    struct stretch *stretches = request->stretches;
    unsigned shortest = 0, kept = 0;

    for (unsigned index = 1; index < request->stretch_count; index++)
        if (stretches[index].length < stretches[shortest].length)
            shortest = index;
    stretches[shortest].part = stretches[shortest > 0 ? shortest - 1 : 1].part;
    for (unsigned index = 1; index < request->stretch_count; index++) {
        if (stretches[index].part == stretches[kept].part)
            stretches[kept].length += stretches[index].length;
        else
            stretches[++kept] = stretches[index];
    }
    request->stretch_count = kept + 1;
}

void request_count_to(struct request *request, int64_t time)
{
    struct stretch latest = {time - request->counted_to, request_part(request)};

    if (latest.length == 0 || request->end != NO_TIME)
        return;
    request->counted_to = time;
    request->spent[latest.part] += latest.length;
    if (request->stretch_count == REQUEST_STRETCHES)
        drop_shortest_stretch(request);

    unsigned count = request->stretch_count;
    if (count > 0 && request->stretches[count - 1].part == latest.part)
        request->stretches[count - 1].length += latest.length;
    else
        request->stretches[request->stretch_count++] = latest;
}

struct request request_now(const struct request *request, int64_t time)
{
    struct request now = *request;

    request_count_to(&now, time);
    return now;
}

bool request_has_failed(const struct request *request)
{
    return request->error || request->status >= FIRST_FAILURE_STATUS;
}

double load_per_second(const struct load *load)
{
    return (double)load->answered * G_USEC_PER_SEC / (double)MAX(load->last_end - load->start, 1);
}

/* Finds the value of that rank, from 0, a digit at a time: nothing is copied or sorted. */
static int64_t select_rank(const int64_t *values, size_t count, size_t rank)
{
    int64_t all_bits = 0, found = 0;

    for (size_t index = 0; index < count; index++)
        all_bits |= values[index];
    for (int shift = (int)(g_bit_storage((gulong)all_bits) - 1) / DIGIT_BITS * DIGIT_BITS;
         shift >= 0; shift -= DIGIT_BITS) {
        size_t tally[DIGITS] = {0};
        int digit = 0;

        for (size_t index = 0; index < count; index++)
            if (values[index] >> shift >> DIGIT_BITS == found)
                tally[values[index] >> shift & (DIGITS - 1)]++;
        for (; rank >= tally[digit]; digit++)
            rank -= tally[digit];
        found = found << DIGIT_BITS | digit;
    }
    return found;
}

int64_t load_percentile(const struct state *state, unsigned index, unsigned percent)
{
    const GArray *latencies = recording_latencies(state->recording, index);
    size_t count = MIN(state_load(state, index)->answered, latencies->len);

    if (count == 0)
        return 0;
    return select_rank(&g_array_index(latencies, int64_t, 0), count,
                       (count * percent + 99) / 100 - 1);
}

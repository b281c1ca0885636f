/*
 * The state at a step is the same reached forwards, backwards or by a jump. This checks the trace
 * files on the command line or, given none, the sample and a run with thousands of timers.
 */
#include "replay-support.h"

#define JUMPS 50
#define STEPS_BACK 1500
#define TIMERS 2000

static void check_ways(const char *trace, size_t spacing, const GPtrArray *steps, size_t steps_back)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    struct opened opened = open_bytes(trace, strlen(trace), spacing);
    size_t stride = steps->len / steps_back + 1;

    assert_int_equal(replay_step_count(opened.replay), steps->len);
    for (size_t back = 1; back <= steps->len; back += stride)
        assert_step(opened.replay, steps, steps->len - back);
    for (int jump = 0; jump < JUMPS; jump++)
        assert_step(opened.replay, steps, (size_t)g_rand_int_range(random, 0, (int)steps->len));
    close_opened(opened);
}

static void check_trace(const char *trace)
{
    /* With no checkpoint but the first, going forwards owes nothing to them. */
    struct opened opened = open_bytes(trace, strlen(trace), SIZE_MAX / 1024);

    assert_non_null(opened.replay);

    const struct ending *ending = &replay_recording(opened.replay)->ending;
    assert_string_equal(ending->problem ? ending->problem : "", "");

    g_autoptr(GPtrArray) steps = describe_all(opened.replay);
    close_opened(opened);
    check_ways(trace, strlen(trace) / 500 + 1, steps, STEPS_BACK);
    check_ways(trace, strlen(trace) / 50 + 1, steps, STEPS_BACK / 10);
    check_ways(trace, 0, steps, STEPS_BACK / 100);
}

static void test_files(void **state)
{
    for (char **path = *state; *path; path++) {
        g_autofree char *trace = read_text(*path);
        check_trace(trace);
    }
}

/* Enough that the tables grow and the checkpoints spill to disk, with ids far apart. */
static void test_many_timers(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) trace = g_string_new("{'format':'loopscope-trace','version':1,'events':[\n");

    for (int64_t timer = 0; timer < TIMERS; timer++)
        g_string_append_printf(trace, "{'t':0,'e':'wait','id':%" PRId64 ",'due':%" PRId64 "},\n",
                               timer << 32, timer * 7919 % TIMERS);
    for (int64_t round = 0; round < TIMERS; round++)
        g_string_append_printf(trace, "{'t':0,'e':'cancel','id':%" PRId64 "},\n",
                               round * 1001 % TIMERS << 32);
    g_string_append(trace, "{'t':0,'e':'exit','code':0}]}");
    check_trace(g_strdelimit(trace->str, "'", '"'));
}

int main(int argc, char **argv)
{
    char *sample[] = {SAMPLE_TRACE, NULL};
    const struct CMUnitTest given[] = {cmocka_unit_test_prestate(test_files, argv + 1)};
    const struct CMUnitTest own[] = {
        cmocka_unit_test_prestate(test_files, sample),
        cmocka_unit_test(test_many_timers),
    };

    return argc > 1 ? cmocka_run_group_tests(given, NULL, NULL)
                    : cmocka_run_group_tests(own, NULL, NULL);
}

#include "deck/aim.h"

#include "base/quantity.h"

#include <string.h>

#define NANOSECONDS_PER_MICROSECOND 1000
#define OF_LOAD "(?: of (?<load>[A-Z]+ \\S+))?"
#define UNDER_TIME " under (?<time>[0-9.]+ ?[a-z]+)"

static const struct {
    enum aim_kind kind;
    const char *pattern;
} forms[] = {
    {AIM_LATENCY, "^p(?<percentile>100|[1-9][0-9]?)" OF_LOAD UNDER_TIME "$"},
    {AIM_RATE, "^requests/s" OF_LOAD " over (?<count>[0-9]{1,9})$"},
    {AIM_ERRORS, "^errors" OF_LOAD " under (?<count>[1-9][0-9]{0,8})$"},
    {AIM_ERRORS, "^no errors" OF_LOAD "$"},
    {AIM_DURATION, "^duration" UNDER_TIME "$"},
    {AIM_NO_FINDING, "^no (?<finding>[a-z-]+)$"},
};

static struct aim *new_aim(enum aim_kind kind, const char *wording)
{
    struct aim *aim = g_new(struct aim, 1);

    *aim = (struct aim){.kind = kind, .wording = g_strdup(wording), .bound = 1};
    return aim;
}

void aim_free(void *aim)
{
    g_free(((struct aim *)aim)->wording);
    g_free(((struct aim *)aim)->subject);
    g_free(aim);
}

/* NULL if the form has no such part, or it was left out. */
static char *fetch_part(const GMatchInfo *match, const char *name)
{
    g_autofree char *text = g_match_info_fetch_named(match, name);

    return text && *text ? g_steal_pointer(&text) : NULL;
}

static bool parse_time(const char *text, int64_t *microseconds)
{
    g_autoptr(GString) joined = g_string_new(text);
    int64_t nanoseconds = 0;

    g_string_replace(joined, " ", "", 0);
    if (!quantity_parse_time(joined->str, &nanoseconds))
        return false;
    *microseconds = nanoseconds / NANOSECONDS_PER_MICROSECOND;
    return true;
}

static bool parse_finding(const char *name, enum finding_kind *kind)
{
    for (*kind = 0; *kind < FINDING_KIND_COUNT; ++*kind)
        if (g_str_equal(finding_name(&(struct finding){.kind = *kind}), name))
            return true;
    return false;
}

static bool fill(struct aim *aim, const GMatchInfo *match)
{
    g_autofree char *percentile = fetch_part(match, "percentile");
    g_autofree char *count = fetch_part(match, "count");
    g_autofree char *time = fetch_part(match, "time");
    g_autofree char *finding = fetch_part(match, "finding");

    aim->subject = fetch_part(match, "load");
    if (percentile)
        aim->percentile = (unsigned)g_ascii_strtoull(percentile, NULL, 10);
    if (count)
        aim->bound = g_ascii_strtoll(count, NULL, 10);
    return (!time || parse_time(time, &aim->bound)) &&
           (!finding || parse_finding(finding, &aim->finding));
}

struct aim *aim_parse(const char *line)
{
    for (size_t index = 0; index < G_N_ELEMENTS(forms); index++) {
        g_autoptr(GRegex) form = g_regex_new(forms[index].pattern, 0, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;

        if (!g_regex_match(form, line, 0, &match))
            continue;

        struct aim *aim = new_aim(forms[index].kind, line);
        if (!fill(aim, match))
            g_clear_pointer(&aim, aim_free);
        return aim;
    }
    return NULL;
}

struct aim *aim_for_output(const char *expected)
{
    struct aim *aim = new_aim(AIM_OUTPUT, "the expected output");

    aim->subject = g_strdup(expected);
    return aim;
}

struct aim *aim_for_clean_end(void)
{
    return new_aim(AIM_CLEAN_END, "a clean end");
}

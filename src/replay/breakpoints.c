#include "replay/breakpoints.h"

GArray *breakpoints_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(struct place));
}

/* The length of the array if it is not there. */
static guint find(const GArray *breakpoints, struct place place)
{
    guint index = 0;

    while (index < breakpoints->len &&
           !place_equals(g_array_index(breakpoints, struct place, index), place))
        index++;
    return index;
}

bool breakpoints_have(const GArray *breakpoints, struct place place)
{
    return find(breakpoints, place) < breakpoints->len;
}

bool breakpoints_toggle(GArray *breakpoints, struct place place)
{
    guint index = find(breakpoints, place);
    bool is_new = index == breakpoints->len;

    if (is_new)
        g_array_append_val(breakpoints, place);
    else
        g_array_remove_index(breakpoints, index);
    return is_new;
}

#include "runtime/labels.h"

#include <glib.h>

struct labels {
    GPtrArray *texts;
    GPtrArray *source_paths;
    GArray *sites;
};

struct labels *labels_new(void)
{
    struct labels *labels = g_new(struct labels, 1);

    labels->texts = g_ptr_array_new();
    labels->source_paths = g_ptr_array_new();
    labels->sites = g_array_new(FALSE, TRUE, sizeof(struct site));
    /* Number 0 of each is "nothing". */
    g_ptr_array_add(labels->texts, NULL);
    g_array_set_size(labels->sites, 1);
    return labels;
}

int32_t labels_add_text(struct labels *labels, const char *text)
{
    if (!*text)
        return 0;
    g_ptr_array_add(labels->texts, g_strdup(text));
    return 1 - (int32_t)labels->texts->len;
}

int32_t labels_add_source(struct labels *labels, const char *path)
{
    g_ptr_array_add(labels->source_paths, g_strdup(path));
    return (int32_t)labels->source_paths->len - 1;
}

void labels_add_site(struct labels *labels, const struct site *site)
{
    g_array_append_vals(labels->sites, site, 1);
}

int32_t labels_next_site(const struct labels *labels)
{
    return (int32_t)labels->sites->len;
}

const struct site *labels_site(const struct labels *labels, int32_t label)
{
    return &g_array_index(labels->sites, struct site,
                          label > 0 && (guint)label < labels->sites->len ? label : 0);
}

const char *labels_text(const struct labels *labels, int32_t label)
{
    int64_t index = -(int64_t)(label > 0 ? labels_site(labels, label)->name : label);

    return index > 0 && index < labels->texts->len ? labels->texts->pdata[index] : NULL;
}

const char *labels_source_path(const struct labels *labels, int32_t source)
{
    return (guint)source < labels->source_paths->len ? labels->source_paths->pdata[source] : "";
}

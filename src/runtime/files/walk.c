#include "runtime/files/walk.h"

#include "runtime/files/disk.h"
#include "runtime/files/folder.h"
#include "runtime/files/policy.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#define MAX_LINKS 40

struct walker {
    struct sandbox *sandbox;
    const char *asked;
    int flags;
    GString *rest;    /* What is left of the path. */
    GString *path;    /* Of the last inode in `trail`; empty for the root. */
    GPtrArray *trail; /* The inodes from the root down. */
    int link_count;
};

static void release(gpointer inode)
{
    inode_unref(inode);
}

static struct inode *current(const struct walker *walker)
{
    return walker->trail->pdata[walker->trail->len - 1];
}

static void go_up(struct walker *walker)
{
    if (walker->trail->len == 1)
        return;
    g_ptr_array_set_size(walker->trail, (gint)walker->trail->len - 1);
    g_string_truncate(walker->path, strrchr(walker->path->str, '/') - walker->path->str);
}

/* Takes over `entry`, which is NULL for a last name that is missing. */
static void go_down(struct walker *walker, const char *name, struct inode *entry)
{
    g_ptr_array_add(walker->trail, entry);
    g_string_append_c(walker->path, '/');
    g_string_append(walker->path, name);
}

static int follow(struct walker *walker, const struct inode *link)
{
    if (!link->target)
        return UV_ENOENT;
    if (++walker->link_count > MAX_LINKS)
        return UV_ELOOP;
    while (link->target[0] == '/' && walker->trail->len > 1)
        go_up(walker);
    g_string_prepend(walker->rest, link->target);
    return 0;
}

static enum reach reach_of(const struct walker *walker)
{
    if (walker->sandbox->options->allow.write && (walker->flags & (WALK_CREATE | WALK_CHANGE)))
        return REACH_HIDDEN;
    return walker->flags & WALK_MANIFEST ? REACH_MANIFESTS : REACH_PROGRAM;
}

/* Answers for a hidden name in a way that does not depend on what is really there. */
static int meet_hidden(struct walker *walker, const char *name, bool is_last, struct inode **entry)
{
    struct inode *folder = current(walker);
    bool seems_missing = policy_is_temporary_folder(walker->sandbox->policy, folder->backing);
    g_autofree char *path = g_build_filename(folder->backing, name, NULL);
    uv_stat_t status;

    if (walker->flags & WALK_CREATE) {
        if (is_last)
            return UV_ENOENT;
        if (!seems_missing) {
            *entry = folder_assume(folder, name);
            return 0;
        }
    }
    if (!(walker->flags & WALK_QUIET) && (!seems_missing || disk_lstat(path, &status) == 0))
        sandbox_note_withheld(walker->sandbox, walker->asked);
    return seems_missing ? UV_ENOENT : REFUSED_READ;
}

static bool follows_last_link(const struct walker *walker)
{
    bool has_final_slash = walker->rest->len > 0;

    return !(walker->flags & WALK_ENTRY) && ((walker->flags & WALK_FOLLOW) || has_final_slash);
}

static bool is_dots(const char *name)
{
    return g_str_equal(name, ".") || g_str_equal(name, "..");
}

static bool has_names(const GString *path)
{
    return strspn(path->str, "/") < path->len;
}

static int step(struct walker *walker, const char *name)
{
    struct inode *folder = current(walker);
    struct inode *entry = NULL;
    bool is_last = !has_names(walker->rest);

    if (!inode_is_folder(folder))
        return UV_ENOTDIR;
    /* The system makes this check itself, and better, for a folder that is still the real one. */
    if (folder->is_changed && !inode_permits(folder, X_OK))
        return UV_EACCES;
    if (is_dots(name)) {
        if (name[1] == '.')
            go_up(walker);
        return 0;
    }
    if (strlen(name) > NAME_MAX)
        return UV_ENAMETOOLONG;

    int error = folder_find(folder, name, reach_of(walker), &entry);
    if (error == REFUSED_READ)
        error = meet_hidden(walker, name, is_last, &entry);
    if (error < 0 && !(error == UV_ENOENT && is_last && walker->flags & (WALK_ENTRY | WALK_CREATE)))
        return error;

    if (entry && S_ISLNK(entry->status.st_mode) && (!is_last || follows_last_link(walker))) {
        error = follow(walker, entry);
        inode_unref(entry);
        return error;
    }
    go_down(walker, name, entry);
    return 0;
}

static char *take_name(GString *path)
{
    size_t start = strspn(path->str, "/");
    size_t length = strcspn(path->str + start, "/");
    char *name = g_strndup(path->str + start, length);

    g_string_erase(path, 0, (gssize)(start + length));
    return name;
}

static int arrive(struct walker *walker, struct place *place)
{
    struct inode *inode = current(walker);
    guint depth = walker->trail->len;

    place->inode = inode ? inode_ref(inode) : NULL;
    place->path = g_strdup(depth > 1 ? walker->path->str : "/");
    place->has_final_slash = walker->rest->len > 0;
    if (depth > 1 && !is_dots(place->name))
        place->folder = inode_ref(walker->trail->pdata[depth - 2]);
    if (inode && place->has_final_slash && !inode_is_folder(inode) &&
        !(walker->flags & (WALK_ENTRY | WALK_CREATE)))
        return UV_ENOTDIR;
    return 0;
}

int walk(struct sandbox *sandbox, const char *path, int flags, struct place *place)
{
    if (path[0] == '\0')
        return UV_ENOENT;
    if (strlen(path) >= PATH_MAX)
        return UV_ENAMETOOLONG;

    g_autoptr(GString) rest = g_string_new(path);
    g_autoptr(GString) reached = g_string_new(NULL);
    g_autoptr(GPtrArray) trail = g_ptr_array_new_with_free_func(release);
    struct walker walker = {sandbox, path, flags, rest, reached, trail, 0};

    if (path[0] != '/')
        g_string_prepend(g_string_prepend_c(rest, '/'), sandbox_working_folder(sandbox));
    g_ptr_array_add(trail, inode_ref(sandbox->root));
    place->name = g_strdup("");
    while (has_names(rest)) {
        g_free(place->name);
        place->name = take_name(rest);
        int error = step(&walker, place->name);
        if (error < 0)
            return error;
    }
    return arrive(&walker, place);
}

void place_clear(struct place *place)
{
    inode_unref(place->folder);
    inode_unref(place->inode);
    g_free(place->path);
    g_free(place->name);
    *place = (struct place){0};
}

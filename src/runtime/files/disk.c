#include "runtime/files/disk.h"

#include <glib.h>

#define COPY_CHUNK (INT64_C(1) << 30)

int disk_finish(uv_fs_t *request)
{
    int result = (int)request->result;

    uv_fs_req_cleanup(request);
    return result;
}

static int finish_stat(uv_fs_t *request, uv_stat_t *status)
{
    if (request->result == 0)
        *status = request->statbuf;
    return disk_finish(request);
}

static char *finish_text(uv_fs_t *request)
{
    char *text = request->result < 0 ? NULL : g_strdup(request->ptr);

    disk_finish(request);
    return text;
}

int disk_lstat(const char *path, uv_stat_t *status)
{
    uv_fs_t request;

    uv_fs_lstat(NULL, &request, path, NULL);
    return finish_stat(&request, status);
}

int disk_fstat(uv_file file, uv_stat_t *status)
{
    uv_fs_t request;

    uv_fs_fstat(NULL, &request, file, NULL);
    return finish_stat(&request, status);
}

uv_file disk_open(const char *path, int flags, int mode)
{
    uv_fs_t request;

    uv_fs_open(NULL, &request, path, flags | O_NOFOLLOW, mode, NULL);
    return disk_finish(&request);
}

int disk_close(uv_file file)
{
    uv_fs_t request;

    uv_fs_close(NULL, &request, file, NULL);
    return disk_finish(&request);
}

int disk_unlink(const char *path)
{
    uv_fs_t request;

    uv_fs_unlink(NULL, &request, path, NULL);
    return disk_finish(&request);
}

int disk_truncate(uv_file file, int64_t length)
{
    uv_fs_t request;

    uv_fs_ftruncate(NULL, &request, file, length, NULL);
    return disk_finish(&request);
}

int disk_copy(uv_file from, uv_file to, int64_t limit)
{
    for (int64_t offset = 0; offset < limit;) {
        uv_fs_t request;

        uv_fs_sendfile(NULL, &request, to, from, offset, MIN(limit - offset, COPY_CHUNK), NULL);
        int count = disk_finish(&request);
        if (count <= 0)
            return count;
        offset += count;
    }
    return 0;
}

char *disk_read_link(const char *path)
{
    uv_fs_t request;

    uv_fs_readlink(NULL, &request, path, NULL);
    return finish_text(&request);
}

char *disk_real_path(const char *path)
{
    uv_fs_t request;

    uv_fs_realpath(NULL, &request, path, NULL);
    return finish_text(&request);
}

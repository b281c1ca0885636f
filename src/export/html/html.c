/* One file that holds the page of src/export/page, and after it the data that it draws. */
#include "base/built_in.h"
#include "export/export.h"
#include "export/html/run.h"

extern const struct built_in_file page_files[];

bool export_html(struct export_job *job, GError **error)
{
    size_t first = 0, last = 0;

    job->most_steps = HTML_MOST_STEPS;

    struct replay *replay = export_open_replay(job, &first, &last, error);
    if (!replay)
        return false;
    fputs(page_files[0].text, job->out);
    html_write_run(job->out, "run", replay, first, last);
    replay_free(replay);
    return true;
}

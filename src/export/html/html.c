/* One file that holds the page of src/export/page, and after it the data that it draws. */
#include "export/export.h"
#include "export/html/run.h"

bool export_html(struct export_job *job, GError **error)
{
    size_t first = 0, last = 0;

    job->most_steps = HTML_MOST_STEPS;

    struct replay *replay = export_open_replay(job, &first, &last, error);
    if (!replay)
        return false;
    html_write_page(job->out);
    html_write_run(job->out, "run", replay, first, last);
    replay_free(replay);
    return true;
}

#include "tui/flight.h"

#include "replay/label.h"

#include <math.h>

struct sighting {
    struct perch perch;
    struct pen pen;
};

void flights_init(struct flights *flights)
{
    *flights = (struct flights){
        .drawn = g_array_new(FALSE, FALSE, sizeof(struct sighting)),
        .drawn_before = g_array_new(FALSE, FALSE, sizeof(struct sighting)),
    };
}

void flights_release(struct flights *flights)
{
    g_array_unref(flights->drawn);
    g_array_unref(flights->drawn_before);
}

void flights_launch(struct flights *flights, const struct step *step, bool backwards, int64_t now,
                    int64_t duration)
{
    GArray *last_frame = flights->drawn;

    flights->drawn = flights->drawn_before;
    flights->drawn_before = last_frame;
    flights->start = now;
    flights->end = now + duration;
    flights->count = MIN(step->move_count, STEP_MOVES);
    for (unsigned i = 0; i < flights->count; i++) {
        flights->moves[i] = step->moves[i];
        if (backwards) {
            flights->moves[i].from = step->moves[i].to;
            flights->moves[i].to = step->moves[i].from;
        }
    }
}

void flights_land(struct flights *flights)
{
    flights->count = 0;
}

bool flights_are_airborne(const struct flights *flights)
{
    return flights->count > 0;
}

void flights_begin_frame(struct flights *flights)
{
    g_array_set_size(flights->drawn, 0);
}

void flights_note(struct flights *flights, struct perch perch, const struct pen *pen)
{
    struct sighting sighting = {perch, *pen};

    if (pen_room(pen) > 0)
        g_array_append_val(flights->drawn, sighting);
}

static const struct sighting *find(const GArray *sightings, struct perch perch)
{
    for (guint i = 0; i < sightings->len; i++) {
        const struct sighting *seen = &g_array_index(sightings, struct sighting, i);

        if (seen->perch.spot == perch.spot && seen->perch.part == perch.part &&
            seen->perch.id == perch.id)
            return seen;
    }
    return NULL;
}

/* Where the mover itself is among `sightings` or, if it is out of sight, where its spot is. */
static const struct sighting *locate(const struct flights *flights, const GArray *sightings,
                                     const struct move *move, enum spot spot)
{
    struct perch perch = {.spot = spot, .id = NO_ID};

    if (move->what != MOVER_OUTPUT)
        perch.id = move->what == MOVER_JOB ? move->job.id : move->task.id;
    if (spot == SPOT_QUEUE)
        perch.part = move->task.queue;
    else if (spot == SPOT_THREAD)
        perch.part = move->job.thread;

    const struct sighting *exact = find(sightings, perch);
    perch.id = NO_ID;
    return exact ? exact : find(flights->drawn, perch);
}

static int between(int from, int to, double progress)
{
    return from + (int)lround((to - from) * progress);
}

static struct label label_mover(const struct move *move)
{
    if (move->what == MOVER_OUTPUT)
        return label_format("output");
    return move->what == MOVER_JOB ? label_job(&move->job) : label_task(&move->task);
}

static style mover_style(const struct move *move)
{
    if (move->what == MOVER_OUTPUT)
        return ROLE_PLAIN;
    return theme_task_style(move->what == MOVER_JOB ? move->job.colour : move->task.colour);
}

static void hide_label(struct pen pen, const char *label)
{
    pen.right = MIN(pen.right, pen.x + pen_measure(&pen, label));
    pen_clear(&pen);
}

static void draw_move(const struct flights *flights, struct grid *grid, const struct move *move,
                      double progress)
{
    const struct sighting *from = locate(flights, flights->drawn_before, move, move->from);
    const struct sighting *to = locate(flights, flights->drawn, move, move->to);
    struct label label = label_mover(move);

    if (!from || !to)
        return;
    /* A quick flight only points the way: whoever pressed the key sees the result at once. */
    if (flights->end - flights->start > FLIGHT_QUICK && to->perch.id != NO_ID)
        hide_label(to->pen, label.text);

    struct rect place = {between(from->pen.x, to->pen.x, progress),
                         between(from->pen.y, to->pen.y, progress), grid->width, 1};
    struct pen pen = grid_pen(grid, place, 0);
    pen_write(&pen, mover_style(move) | STYLE_REVERSE | STYLE_BOLD, label.text);
}

void flights_draw(struct flights *flights, struct grid *grid, int64_t now)
{
    if (now >= flights->end) {
        flights_land(flights);
        return;
    }

    double elapsed = (double)(now - flights->start) / (double)(flights->end - flights->start);
    double eased = (1 - cos(elapsed * G_PI)) / 2;
    for (unsigned i = 0; i < flights->count; i++)
        draw_move(flights, grid, &flights->moves[i], eased);
}

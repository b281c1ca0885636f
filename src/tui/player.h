/* Moves through a replay: by keys, by the clock, or after a run that is still being read. */
#ifndef TUI_PLAYER_H
#define TUI_PLAYER_H

#include "replay/label.h"
#include "replay/search.h"
#include "tui/flight.h"

enum player_mode {
    PLAYER_PAUSED,
    PLAYER_PLAYING,
    PLAYER_SEEKING,   /* For a landmark that has not been read yet. */
    PLAYER_SEARCHING, /* Staying put until a goal is found. */
    PLAYER_FOLLOWING  /* Staying on the last step, until there is no more. */
};

/* Times are microseconds of the monotonic clock. */
struct player {
    struct replay *replay;
    bool is_complete; /* Whether the replay has every step. Kept by whoever reads the trace. */
    bool reads_ahead; /* Whether more of the run is wanted, though the step stays put. */
    enum player_mode mode;
    int speed; /* A power of two. */
    int64_t next_step_at;
    struct {
        enum landmark landmark;
        unsigned count; /* Keys may come faster than steps. */
        size_t origin;
    } seek;
    struct goal goal;
    struct search *search; /* The latest, or NULL. */
    enum search_status search_status;
    const char *notice; /* What came of the last key, or NULL. */
    struct label said;  /* Where player_say() keeps it. */
    struct flights flights;
};

void player_init(struct player *player, struct replay *replay);
void player_release(struct player *player);

void player_forward(struct player *player, enum landmark landmark);
void player_back(struct player *player, enum landmark landmark);
/* Pauses at that step. One of another loop than the chosen one ends that choice. */
void player_go(struct player *player, size_t step);
/* For a moment rather than a step: it keeps to the chosen loop, at its latest step by then. */
void player_go_near(struct player *player, size_t step);
/* Goes to the goal once it is found, or says why not. */
void player_search(struct player *player, struct goal goal);
void player_say(struct player *player, const char *format, ...) G_GNUC_PRINTF(2, 3);
void player_to_start(struct player *player);
void player_to_end(struct player *player);
void player_pause(struct player *player);
void player_toggle(struct player *player);
void player_change_speed(struct player *player, int doublings);
/* How long a step stays on the screen when it is played at that speed. */
int64_t player_interval(int speed);
/* Sets the moves of the current step in flight. */
void player_show_moves(struct player *player, bool backwards, int64_t now);

/* Does what the clock or newly read steps call for. Returns whether anything changed. */
bool player_update(struct player *player);
/* When player_update() next has work to do by the clock, or NO_TIME. */
int64_t player_deadline(const struct player *player);
/* Whether it cannot go on until more of the run is read. */
bool player_is_hungry(const struct player *player);
size_t player_step(const struct player *player);
bool player_is_at_end(const struct player *player);

#endif

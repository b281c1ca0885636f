/* What the parts of the deck's reader share. Each returns false once it has told of a mistake. */
#ifndef DECK_READING_H
#define DECK_READING_H

#include "deck/deck.h"
#include "replay/label.h"

#include <cmark.h>

struct reading {
    struct deck *deck;
    struct slide *slide; /* The latest, or NULL. */
    GChecksum *essence;  /* Of what makes that slide the same one: all but its prose. */
    char *folder;        /* The deck's, or NULL if it is built in. */
    GError **error;
};

#define READING_FAIL(reading, line, ...) \
    deck_fail((reading)->deck, line, (reading)->error, __VA_ARGS__)
/* A piece of the deck, safe for a message. */
#define QUOTED(piece) label_quote(piece, 50).text

void reading_absorb(struct reading *reading, const char *text);
bool read_slides(struct reading *reading, const char *text);

struct block *block_new(enum block_kind kind, unsigned depth);
void block_free(void *item);
void block_add_text(struct block *block, const char *text, unsigned emphasis);
/* Adds all the text within `node`, as one paragraph. */
void block_add_node(struct block *block, cmark_node *node);
char *plain_text_of(cmark_node *node);
bool is_comment(cmark_node *node);

/* Sets `is_taken` unless the code is only for show. */
bool read_fence(struct reading *reading, cmark_node *node, bool *is_taken);
bool read_inline_program(struct reading *reading, int line, const char *extension, char **options,
                         const char *text);
bool read_named_program(struct reading *reading, int line, const char *command);
void deck_program_free(struct deck_program *program);

bool read_prediction(struct reading *reading, int line, const char *text);
bool is_choice(cmark_node *list);
bool read_choice(struct reading *reading, cmark_node *list);
bool read_goal(struct reading *reading, int line, const char *text);
bool read_expected_output(struct reading *reading, int line, const char *text);
bool read_solution(struct reading *reading, int line, const char *text);
/* Once the slide has been read. */
bool check_exercise(struct reading *reading);
void exercise_clear(struct exercise *exercise);

#endif

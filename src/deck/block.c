/* Markdown's inline markup, as plain text with emphasis. */
#include "deck/reading.h"

#include <string.h>

struct block *block_new(enum block_kind kind, unsigned depth)
{
    struct block *block = g_new(struct block, 1);

    *block = (struct block){kind, depth, NULL, g_string_new(NULL), g_byte_array_new()};
    return block;
}

void block_free(void *item)
{
    struct block *block = item;

    g_free(block->marker);
    g_string_free(block->text, TRUE);
    g_byte_array_unref(block->emphases);
    g_free(block);
}

void block_add_text(struct block *block, const char *text, unsigned emphasis)
{
    size_t start = block->text->len;

    g_string_append(block->text, text);
    g_byte_array_set_size(block->emphases, (unsigned)block->text->len);
    if (*text)
        memset(block->emphases->data + start, (int)emphasis, block->text->len - start);
}

/* A terminal cannot follow a link, so its address is spelled out, unless that is its text. */
static void add_address(struct block *block, cmark_node *link)
{
    const char *address = cmark_node_get_url(link);
    g_autofree char *aside = g_strdup_printf(" (%s)", address);

    if (*address && !g_str_has_suffix(block->text->str, address))
        block_add_text(block, aside, 0);
}

static void enter(struct block *block, cmark_node *node, unsigned emphasis)
{
    cmark_node_type type = cmark_node_get_type(node);
    const char *literal = cmark_node_get_literal(node);

    if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK ||
        (type == CMARK_NODE_PARAGRAPH && block->text->len > 0))
        block_add_text(block, " ", emphasis);
    else if (literal && !is_comment(node))
        block_add_text(block, literal, emphasis | (type == CMARK_NODE_CODE ? EMPHASIS_CODE : 0));
}

bool is_comment(cmark_node *node)
{
    cmark_node_type type = cmark_node_get_type(node);

    return (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE) &&
           g_regex_match_simple("^\\s*<!--", cmark_node_get_literal(node), 0, 0);
}

void block_add_node(struct block *block, cmark_node *node)
{
    cmark_iter *walk = cmark_iter_new(node);
    int strength = 0;

    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *part = cmark_iter_get_node(walk);
        cmark_node_type type = cmark_node_get_type(part);
        bool is_entering = cmark_iter_get_event_type(walk) == CMARK_EVENT_ENTER;

        if (type == CMARK_NODE_STRONG || type == CMARK_NODE_EMPH)
            strength += is_entering ? 1 : -1;
        else if (is_entering)
            enter(block, part, strength > 0 ? EMPHASIS_STRONG : 0);
        else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE)
            add_address(block, part);
    }
    cmark_iter_free(walk);
}

char *plain_text_of(cmark_node *node)
{
    struct block *block = block_new(BLOCK_PARAGRAPH, 0);

    block_add_node(block, node);

    char *text = g_strstrip(g_strdup(block->text->str));
    block_free(block);
    return text;
}

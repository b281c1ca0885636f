#include "export/html/pack.h"

#include "replay/safe_text.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#define CHUNK 4096
/* What g_base64_encode_step() may make of a chunk. */
#define ENCODED_CHUNK ((CHUNK / 3 + 1) * 4 + 4)
#define MORE_FOLLOWS 0x80

struct pack {
    FILE *out;
    z_stream zlib;
    int base64_state, base64_saved;
};

static void compress_bytes(struct pack *pack, const void *bytes, size_t count, int flush)
{
    pack->zlib.next_in = bytes;
    pack->zlib.avail_in = (uInt)count;
    do {
        unsigned char chunk[CHUNK];
        char encoded[ENCODED_CHUNK];

        pack->zlib.next_out = chunk;
        pack->zlib.avail_out = CHUNK;
        deflate(&pack->zlib, flush);

        size_t length = g_base64_encode_step(chunk, CHUNK - pack->zlib.avail_out, FALSE, encoded,
                                             &pack->base64_state, &pack->base64_saved);
        fwrite(encoded, 1, length, pack->out);
    } while (pack->zlib.avail_out == 0);
}

struct pack *pack_open(FILE *out, const char *id, cJSON *header)
{
    struct pack *pack = g_new0(struct pack, 1);
    char *json = cJSON_PrintUnformatted(header);

    pack->out = out;
    if (!json || deflateInit(&pack->zlib, Z_BEST_COMPRESSION) != Z_OK)
        g_error("out of memory");
    fprintf(out, "<script type=\"application/octet-stream\" id=\"%s\">", id);
    pack_bytes(pack, json, strlen(json));
    cJSON_free(json);
    cJSON_Delete(header);
    return pack;
}

void pack_close(struct pack *pack)
{
    char rest[ENCODED_CHUNK];

    compress_bytes(pack, NULL, 0, Z_FINISH);
    fwrite(rest, 1, g_base64_encode_close(FALSE, rest, &pack->base64_state, &pack->base64_saved),
           pack->out);
    fputs("</script>\n", pack->out);
    deflateEnd(&pack->zlib);
    g_free(pack);
}

void pack_append_number(GByteArray *bytes, uint64_t number)
{
    do {
        guint8 byte = (guint8)(number % MORE_FOLLOWS);

        number /= MORE_FOLLOWS;
        byte |= number > 0 ? MORE_FOLLOWS : 0;
        g_byte_array_append(bytes, &byte, 1);
    } while (number > 0);
}

void pack_number(struct pack *pack, uint64_t number)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    pack_append_number(bytes, number);
    compress_bytes(pack, bytes->data, bytes->len, Z_NO_FLUSH);
}

void pack_bytes(struct pack *pack, const void *bytes, size_t count)
{
    pack_number(pack, count);
    compress_bytes(pack, bytes, count, Z_NO_FLUSH);
}

cJSON *pack_add_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();

    cJSON_AddItemToArray(array, object);
    return object;
}

void pack_add_text(cJSON *object, const char *name, const char *text)
{
    g_autofree char *safe = text ? safe_text(text) : NULL;

    if (safe)
        cJSON_AddStringToObject(object, name, safe);
}

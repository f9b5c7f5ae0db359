#include "formats/content.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define ZLIB_CONST
#include <zlib.h>

#include "base/limits.h"

enum { LEAST_GROWTH = 1 << 16, GZIP_ONLY = 16 + MAX_WBITS };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(z_stream, inflateEnd)

void sl_content_clear(sl_content *content)
{
    g_free(content->bytes);
}

static bool fail_on_size(const char *name, sl_error **error)
{
    sl_fail(error, SL_ERROR_LIMIT,
            "too large: an input must fit in memory, and can have at most %zu GiB once "
            "decompressed; cut it down to the part that you need",
            SL_MAX_INPUT_BYTES >> 30);
    return sl_error_locate(error, (sl_place){.file = name});
}

bool sl_content_check_length(const char *name, size_t length, sl_error **error)
{
    return length <= SL_MAX_INPUT_BYTES || fail_on_size(name, error);
}

/* Makes room for `length` bytes and a terminator. */
static bool reserve(const char *name, sl_content *content, size_t length, sl_error **error)
{
    char *bytes = length <= SL_MAX_INPUT_BYTES ? g_try_realloc(content->bytes, length + 1) : NULL;
    if (bytes == NULL)
        return fail_on_size(name, error);
    content->bytes = bytes;
    return true;
}

/* Makes more room in content that has filled its own, and the terminator's. */
static bool grow(const char *name, sl_content *content, bool may_be_large, size_t *capacity,
                 sl_error **error)
{
    size_t limit = may_be_large ? SL_MAX_INPUT_BYTES : SL_MAX_UNMEASURED_BYTES;
    if (content->length > limit && !may_be_large) {
        sl_fail(error, SL_ERROR_LIMIT,
                "too large: an input can have at most %zu MiB if it comes through a pipe, or is "
                "compressed over %d-fold; if it is what you meant, save it as a plain file",
                SL_MAX_UNMEASURED_BYTES >> 20, SL_MAX_EXPANSION);
        return sl_error_locate(error, (sl_place){.file = name});
    }
    if (content->length > limit)
        return fail_on_size(name, error);
    size_t length = MIN(content->length + content->length / 2 + LEAST_GROWTH, limit);
    *capacity = length + 1;
    return reserve(name, content, length, error);
}

static bool read_file(const char *path, sl_content *content, sl_error **error)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    struct stat status;
    if (file == NULL || fstat(fileno(file), &status) != 0)
        return sl_fail(error, SL_ERROR_SYSTEM, "cannot read %s: %s; check the path", path,
                       g_strerror(errno));
    if (!reserve(path, content, (size_t)status.st_size, error))
        return false;

    size_t capacity = (size_t)status.st_size + 1;
    for (;;) {
        size_t room = capacity - content->length;
        content->length += fread(content->bytes + content->length, 1, room, file);
        if (ferror(file))
            return sl_fail(error, SL_ERROR_SYSTEM, "cannot read %s: %s", path, g_strerror(errno));
        if (feof(file))
            return true;
        if (!grow(path, content, status.st_size > 0, &capacity, error))
            return false;
    }
}

static bool starts_member(const z_stream *stream)
{
    return stream->avail_in >= 2 && memcmp(stream->next_in, "\x1F\x8B", 2) == 0;
}

/* bgzip marks each member with the extra field "BC", and ends a file with an empty one. */
static bool is_bgzip_member(const Bytef *member)
{
    enum { FLAGS = 3, HAS_EXTRA_FIELD = 4, FIELD_NAME = 12 };
    return (member[FLAGS] & HAS_EXTRA_FIELD) != 0 && memcmp(member + FIELD_NAME, "BC", 2) == 0;
}

static bool fail_on_damage(const char *path, sl_error **error)
{
    return sl_fail_at(error, (sl_place){.file = path},
                      "the compressed data are damaged or cut off; copy the file again");
}

static bool inflate_member(const char *path, z_stream *stream, size_t packed_length,
                           sl_content *content, size_t *capacity, sl_error **error)
{
    int status = inflateReset(stream);
    while (status == Z_OK) {
        stream->next_out = (Bytef *)content->bytes + content->length;
        stream->avail_out = (uInt)(*capacity - content->length);
        status = inflate(stream, Z_NO_FLUSH);
        content->length = *capacity - stream->avail_out;
        bool is_no_bomb = content->length / SL_MAX_EXPANSION <= packed_length - stream->avail_in;
        if (content->length == *capacity && !grow(path, content, is_no_bomb, capacity, error))
            return false;
    }
    if (status == Z_MEM_ERROR)
        return fail_on_size(path, error);
    return status == Z_STREAM_END || fail_on_damage(path, error);
}

/* Tapes and transfers add zeros or a line end, and nothing is lost with those. */
static bool is_padding(const z_stream *stream)
{
    for (uInt at = 0; at < stream->avail_in; at++)
        if (stream->next_in[at] != 0 && !g_ascii_isspace(stream->next_in[at]))
            return false;
    return true;
}

/* gzread() would do, but it silently drops whatever follows the last member. */
static bool decompress(const char *path, z_stream *stream, sl_content *content, sl_error **error)
{
    size_t packed_length = stream->avail_in;
    size_t capacity = 0;
    if (inflateInit2(stream, GZIP_ONLY) != Z_OK)
        return fail_on_size(path, error);
    if (!grow(path, content, true, &capacity, error))
        return false;

    bool needs_more = false;
    while (starts_member(stream)) {
        const Bytef *member = stream->next_in;
        if (!inflate_member(path, stream, packed_length, content, &capacity, error))
            return false;
        needs_more = is_bgzip_member(member) && stream->total_out > 0;
    }
    if (needs_more)
        return fail_on_damage(path, error);
    return is_padding(stream) ||
           sl_fail_at(error, (sl_place){.file = path},
                      "%u bytes follow the compressed data, as when text is appended to a gzipped "
                      "file; unpack the parts before you join them, or copy the file again",
                      stream->avail_in);
}

bool sl_content_read(const char *path, sl_content *content, sl_error **error)
{
    if (!read_file(path, content, error))
        return false;
    g_auto(z_stream) stream = {
        .next_in = (const Bytef *)content->bytes,
        .avail_in = (uInt)content->length,
    };
    if (!starts_member(&stream))
        return true;
    G_GNUC_UNUSED g_auto(sl_content) packed = *content;
    *content = (sl_content){0};
    return decompress(path, &stream, content, error);
}

bool sl_content_copy(const char *name, const char *bytes, size_t length, sl_content *content,
                     sl_error **error)
{
    if (!reserve(name, content, length, error))
        return false;
    memcpy(content->bytes, bytes, length);
    content->length = length;
    return true;
}

#include "formats/input.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include <zlib.h>

#include "base/limits.h"

enum { READ_SIZE = 1 << 16 };

static sl_input *new_input(const char *name)
{
    sl_input *input = g_atomic_rc_box_new0(sl_input);
    input->name = g_strdup(name);
    return input;
}

static void clear_input(void *data)
{
    sl_input *input = data;
    g_free(input->name);
    g_free(input->text);
}

sl_input *sl_input_share(sl_input *input)
{
    return g_atomic_rc_box_acquire(input);
}

void sl_input_free(sl_input *input)
{
    if (input != NULL)
        g_atomic_rc_box_release_full(input, clear_input);
}

/* Makes room for `length` bytes and a terminator. */
static bool reserve(sl_input *input, size_t length, sl_error **error)
{
    char *text = length <= SL_MAX_INPUT_BYTES ? g_try_realloc(input->text, length + 1) : NULL;
    if (text == NULL) {
        sl_fail(error, SL_ERROR_LIMIT,
                "too large: an input must fit in memory, and can have at most %zu GiB once "
                "decompressed; cut it down to the part that you need",
                SL_MAX_INPUT_BYTES >> 30);
        return sl_error_locate(error, (sl_place){.file = input->name});
    }
    input->text = text;
    return true;
}

static bool check_stream(const sl_input *input, gzFile file, sl_error **error)
{
    int status;
    gzerror(file, &status);
    if (status == Z_ERRNO)
        return sl_fail(error, SL_ERROR_SYSTEM, "cannot read %s: %s", input->name,
                       g_strerror(errno));
    if (status != Z_OK)
        return sl_fail_at(error, (sl_place){.file = input->name},
                          "the compressed data are damaged or cut off; copy the file again");
    return true;
}

/* Finds the size of a large input without holding the rest of it, and stops past the limit. */
static bool measure(const sl_input *input, gzFile file, size_t size_on_disk, size_t *size,
                    sl_error **error)
{
    if (size_on_disk == 0 || input->length / SL_MAX_EXPANSION > (size_t)gzoffset(file)) {
        sl_fail(error, SL_ERROR_LIMIT,
                "too large: an input can have at most %zu MiB if it comes through a pipe, or is "
                "compressed over %d-fold; if it is what you meant, save it as a plain file",
                SL_MAX_UNMEASURED_BYTES >> 20, SL_MAX_EXPANSION);
        return sl_error_locate(error, (sl_place){.file = input->name});
    }
    g_autofree char *piece = g_malloc(READ_SIZE);
    *size = input->length;
    for (size_t count = 1; count > 0 && *size <= SL_MAX_INPUT_BYTES; *size += count)
        count = gzfread(piece, 1, READ_SIZE, file);
    return check_stream(input, file, error) &&
           (gzseek(file, (z_off_t)input->length, SEEK_SET) >= 0 ||
            sl_fail(error, SL_ERROR_SYSTEM, "cannot go back in %s: %s", input->name,
                    g_strerror(errno)));
}

static bool read_all(sl_input *input, gzFile file, size_t size_on_disk, sl_error **error)
{
    size_t capacity = size_on_disk + 1;
    if (!reserve(input, capacity, error))
        return false;
    for (;;) {
        input->length += gzfread(input->text + input->length, 1, capacity - input->length, file);
        if (input->length < capacity)
            break;
        size_t size = MIN(2 * capacity + READ_SIZE, SL_MAX_UNMEASURED_BYTES);
        if (capacity > SL_MAX_UNMEASURED_BYTES && !measure(input, file, size_on_disk, &size, error))
            return false;
        capacity = size + 1;
        if (!reserve(input, capacity, error))
            return false;
    }

    return check_stream(input, file, error);
}

/* Files that were joined have them further down too, where they would hide in a name. */
static void drop_byte_order_marks(sl_input *input)
{
    static const char mark[] = "\xEF\xBB\xBF";
    const size_t mark_length = strlen(mark);
    const char *end = input->text + input->length;
    char *to = input->text;
    for (const char *from = to; from < end;) {
        const char *found = memchr(from, mark[0], (size_t)(end - from));
        bool is_mark = found != NULL && strncmp(found, mark, mark_length) == 0;
        size_t length = (size_t)((found != NULL ? found + !is_mark : end) - from);
        if (to != from)
            memmove(to, from, length);
        to += length;
        from += length + (is_mark ? mark_length : 0);
    }
    *to = '\0';
    input->length = (size_t)(to - input->text);
}

/* Turns CRLF and CR into LF. */
static void normalise_line_ends(sl_input *input)
{
    const char *from = input->text;
    const char *end = input->text + input->length;

    char *to = input->text;
    while (from < end) {
        const char *carriage_return = memchr(from, '\r', (size_t)(end - from));
        size_t length = (size_t)((carriage_return != NULL ? carriage_return : end) - from);
        if (to != from)
            memmove(to, from, length);
        to += length;
        from += length;
        if (carriage_return != NULL && *++from != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    input->length = (size_t)(to - input->text);
}

/* Burmeister's contexts are older than UTF-8, and published ones have names in Latin-1. */
static void recode_old_context(sl_input *input)
{
    if (!sl_has_extension(input->name, ".cxt") && !sl_has_extension(input->name, ".ctx"))
        return;
    if (g_utf8_validate_len(input->text, input->length, NULL))
        return;
    /* Each byte is its code point. iconv would load a module, which a static program can't. */
    GString *recoded = g_string_sized_new(input->length);
    for (size_t at = 0; at < input->length; at++)
        g_string_append_unichar(recoded, (guchar)input->text[at]);
    g_free(input->text);
    input->length = recoded->len;
    input->text = g_string_free(recoded, FALSE);
}

static bool is_packed(const char *bytes)
{
    /* .xlsx, .ods and .zip; .xls; .xz; .zst; .bz2 */
    static const char *const signatures[] = {"PK\3\4", "\xD0\xCF\x11\xE0", "\3757zXZ",
                                             "\x28\xB5\x2F\xFD", "BZh91AY&SY"};
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (g_str_has_prefix(bytes, signatures[i]))
            return true;
    return false;
}

static bool finish_text(sl_input *input, sl_error **error)
{
    input->text[input->length] = '\0';
    sl_place place = {.file = input->name};
    if (is_packed(input->text))
        return sl_fail_at(error, place,
                          "this is a workbook or archive, not text; unpack it, or save the sheet "
                          "as 'CSV UTF-8'");

    drop_byte_order_marks(input);
    normalise_line_ends(input);
    if (strspn(input->text, " \t\n") == input->length)
        return sl_fail_at(error, place, "this file is empty; check that it was saved");
    recode_old_context(input);
    const char *fault;
    if (g_utf8_validate_len(input->text, input->length, &fault))
        return true;
    place.line = 1;
    for (const char *letter = input->text; letter < fault; letter++)
        place.line += *letter == '\n';
    return sl_fail_at(error, place,
                      "this is not UTF-8 text; save the file with the encoding UTF-8 (in a "
                      "spreadsheet, as 'CSV UTF-8')");
}

sl_input *sl_input_from_file(const char *path, sl_error **error)
{
    g_autofree char *model_of_fit = g_build_filename(path, "model.sgl", NULL);
    if (g_file_test(path, G_FILE_TEST_IS_DIR) && g_file_test(model_of_fit, G_FILE_TEST_IS_REGULAR))
        path = model_of_fit;

    struct stat status;
    gzFile file = stat(path, &status) == 0 ? gzopen(path, "rbe") : NULL;
    if (file == NULL) {
        sl_fail(error, SL_ERROR_SYSTEM, "cannot read %s: %s; check the path", path,
                g_strerror(errno));
        return NULL;
    }

    g_autoptr(sl_input) input = new_input(path);
    input->is_file = true;
    gzbuffer(file, READ_SIZE);
    bool is_read = read_all(input, file, (size_t)status.st_size, error);
    gzclose(file);
    return is_read && finish_text(input, error) ? g_steal_pointer(&input) : NULL;
}

sl_input *sl_input_from_text(const char *name, const char *text, size_t length, sl_error **error)
{
    g_autoptr(sl_input) input = new_input(name);
    if (!reserve(input, length, error))
        return NULL;
    memcpy(input->text, text, length);
    input->length = length;
    return finish_text(input, error) ? g_steal_pointer(&input) : NULL;
}

const char *sl_input_text(const sl_input *input)
{
    return input->text;
}

bool sl_has_extension(const char *name, const char *extension)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (g_str_has_suffix(lower, ".gz"))
        lower[strlen(lower) - strlen(".gz")] = '\0';
    return g_str_has_suffix(lower, extension);
}

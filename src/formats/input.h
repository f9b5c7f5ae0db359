/* The text that every reader starts from. */
#pragma once

#include <siglogic/input.h>

#include "base/error.h"

struct sl_input {
    char *name;
    char *text; /* valid UTF-8 without a byte-order mark; lines end in LF; terminated */
    size_t length;
    bool is_file;
};

/* As sl_input_from_text(), but takes over the text, and checks its encoding only unless it is
 * valid. */
sl_input *sl_input_adopt(const char *name, GString *text, bool is_valid, sl_error **error);

/* Another reference, to release with sl_input_free(). */
sl_input *sl_input_share(sl_input *input);

/* Whether a name ends in an extension such as ".sgl", in any letter case and before any ".gz". */
bool sl_has_extension(const char *name, const char *extension);

/* Whether it ends in .cxt or .ctx. In such an input, U+FFFD stands for bytes that are not UTF-8. */
bool sl_is_burmeister_path(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_input, sl_input_free)

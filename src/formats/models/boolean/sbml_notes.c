#include "formats/models/boolean/sbml_notes.h"

#include "formats/models/boolean/notes.h"
#include "formats/models/boolean/sbml.h"
#include "formats/models/boolean/xml.h"

static void end_line_at_block(sl_sbml_notes *notes, const char *element)
{
    static const char *const blocks[] = {"notes", "p",  "div", "br", "li", "tr", "pre",
                                         "h1",    "h2", "h3",  "h4", "h5", "h6", NULL};
    if (notes->line->len == 0 || !g_strv_contains(blocks, element))
        return;
    sl_notes_add(&notes->lines, g_strchomp(notes->line->str));
    g_string_truncate(notes->line, 0);
}

void sl_sbml_notes_open(sl_sbml_notes *notes, const char *element, const char **attributes)
{
    const char *name = sl_xml_local_name(element);
    const char *resource = sl_xml_attribute(attributes, "resource");
    notes->is_annotation |= g_str_equal(name, "annotation");
    notes->is_in_head |= g_str_equal(name, "head");

    if (sl_sbml_is_reference(element)) {
        g_free(notes->qualifier);
        notes->qualifier = g_strdup(element);
    } else if (notes->qualifier != NULL && resource != NULL) {
        g_autofree char *line = g_strconcat(notes->qualifier, " ", resource, NULL);
        sl_notes_add(&notes->lines, line);
    } else {
        end_line_at_block(notes, name);
    }
}

void sl_sbml_notes_close(sl_sbml_notes *notes, const char *element)
{
    const char *name = sl_xml_local_name(element);
    notes->is_annotation &= !g_str_equal(name, "annotation");
    notes->is_in_head &= !g_str_equal(name, "head");
    if (sl_sbml_is_reference(element))
        g_clear_pointer(&notes->qualifier, g_free);
    end_line_at_block(notes, name);
}

void sl_sbml_notes_add_text(sl_sbml_notes *notes, const char *text, size_t length)
{
    GString *line = notes->line;
    for (size_t i = 0; i < length && !notes->is_annotation && !notes->is_in_head; i++) {
        if (!g_ascii_isspace(text[i]))
            g_string_append_c(line, text[i]);
        else if (line->len > 0 && line->str[line->len - 1] != ' ')
            g_string_append_c(line, ' ');
    }
}

void sl_sbml_notes_clear(sl_sbml_notes *notes)
{
    if (notes->lines != NULL)
        g_string_free(notes->lines, TRUE);
    g_string_free(notes->line, TRUE);
    g_free(notes->qualifier);
}

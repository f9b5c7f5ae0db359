/* Turns the XHTML of <notes> and the RDF of <annotation> into lines of text. */
#pragma once

#include <stdbool.h>

#include <glib.h>

typedef struct {
    GString *lines;  /* the finished ones, as sl_notes_add() collects them */
    GString *line;   /* the paragraph that is being read */
    char *qualifier; /* that the references being read stand under, such as "bqbiol:is" */
    bool is_annotation, is_in_head;
} sl_sbml_notes;

/* For <notes> or <annotation>, and all that is inside. */
void sl_sbml_notes_open(sl_sbml_notes *notes, const char *element, const char **attributes);
void sl_sbml_notes_close(sl_sbml_notes *notes, const char *element);
void sl_sbml_notes_add_text(sl_sbml_notes *notes, const char *text, size_t length);

void sl_sbml_notes_clear(sl_sbml_notes *notes);

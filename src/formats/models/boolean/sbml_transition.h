/* A transition of an SBML document, which gives its outputs their function. */
#pragma once

#include "formats/models/boolean/sbml_species.h"

typedef struct sl_sbml_transition sl_sbml_transition;

/* It reads one transition after another. `species` must outlive it. */
sl_sbml_transition *sl_sbml_transition_new(sl_sbml_species *species);
void sl_sbml_transition_free(sl_sbml_transition *self);

/* For what is inside a <transition>, but its notes. Names are without their prefix. */
bool sl_sbml_transition_open(sl_sbml_transition *self, const sl_xml *xml, const char *name,
                             const char **attributes, sl_error **error);
bool sl_sbml_transition_close(sl_sbml_transition *self, const sl_xml *xml, const char *name,
                              sl_error **error);
void sl_sbml_transition_add_text(sl_sbml_transition *self, const char *text, size_t length);

/* At its end. The lines of `notes` move to its first output. */
bool sl_sbml_transition_finish(sl_sbml_transition *self, GString **notes, sl_error **error);

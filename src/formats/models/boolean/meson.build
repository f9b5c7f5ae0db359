library_sources += files(
  'bnet.c',
  'export.c',
  'mathml.c',
  'notes.c',
  'sbml_notes.c',
  'sbml_reader.c',
  'sbml_species.c',
  'sbml_transition.c',
  'sbml_writer.c',
  'xml.c',
)

library_sources += files('fixes.c', 'reader.c', 'writer.c')

library_sources += files(
  'boolean.c',
  'display_names.c',
  'model.c',
  'table.c',
)
subdir('contexts')
subdir('formulas')
subdir('measurements')
subdir('network')
subdir('scenarios')

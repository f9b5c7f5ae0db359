library_sources += files(
  'gene_list.c',
  'headings.c',
  'matrix.c',
  'matrix_headings.c',
  'probes.c',
  'sample_names.c',
  'sample_sheet.c',
  'sample_spelling.c',
  'samples.c',
  'series.c',
  'statistic_columns.c',
  'times.c',
)

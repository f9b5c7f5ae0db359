library_sources += files(
  'gene_list.c',
  'labels.c',
  'matrix.c',
  'matrix_headings.c',
  'probes.c',
  'sample_sheet.c',
  'sample_spelling.c',
  'samples.c',
  'series.c',
)

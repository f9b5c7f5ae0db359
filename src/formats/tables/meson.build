library_sources += files(
  'cell_input.c',
  'cells.c',
  'column_uses.c',
  'date_names.c',
  'decimal_mark.c',
  'row_reader.c',
  'sheet.c',
  'sheet_layout.c',
  'summary_rows.c',
  'table_writer.c',
)

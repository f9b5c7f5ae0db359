library_sources += files(
  'aliases.c',
  'binding.c',
  'controls.c',
  'experiment.c',
  'experiment_copies.c',
  'series.c',
  'series_experiment.c',
)

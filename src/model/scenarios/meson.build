library_sources += files(
  'components.c',
  'expectation.c',
  'protocol.c',
  'scenario.c',
)

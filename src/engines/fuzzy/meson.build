library_sources += files('batch.c', 'fuzzy.c', 'program.c')
kernel_sources += files('step_kernel.c')

"""Made-up inputs that the benchmarks share. The same arguments give the same text."""

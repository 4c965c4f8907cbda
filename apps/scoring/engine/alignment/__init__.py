"""Job Alignment: a version against a rubric."""

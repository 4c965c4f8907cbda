"""The benchmarks as `resumide evaluate` needs them: observations by document, with no verdict."""

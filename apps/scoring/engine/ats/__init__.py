"""ATS Compatibility: what outside text extractors keep of a file."""

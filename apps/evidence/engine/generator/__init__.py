"""Invented resumes for tests, benchmarks and the demo. The same seed always gives the same result."""

from apps.evidence.engine.generator.people import person

__all__ = ["person"]

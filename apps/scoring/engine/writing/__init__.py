"""Deterministic findings on how a resume is written, counted as checks passed."""

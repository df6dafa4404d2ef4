"""Judges throng from outside, by the trajectories that it writes. See docs/validation.md."""

"""Fair play: what keeps anyone from gaining by leaving, stalling or changing the terms."""

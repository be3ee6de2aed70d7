"""The parts of a release that later versions must keep working."""

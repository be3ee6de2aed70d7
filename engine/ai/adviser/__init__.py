"""The private adviser for people: one plan for each seat, and the advice that follows from it."""

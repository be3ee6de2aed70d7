"""Whole games at compiled speed: the kernel that `hard` and the evaluator think with, and its wiring."""

"""The parts of `scripts/messages.py`."""

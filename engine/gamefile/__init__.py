"""The game file: one JSON format for positions, exports and replays."""

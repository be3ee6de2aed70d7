"""Screens for tables among strangers, and for whoever runs the server."""

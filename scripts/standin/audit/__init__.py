"""Holds what the players tapped and were shown against every change that the database committed."""

from scripts.standin.audit.findings import Findings, Restore, audit

__all__ = ["Findings", "Restore", "audit"]

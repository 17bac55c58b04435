"""Formats, and what makes a deck legal in one."""

"""Seasons and their tables, ratings, and who is who on the roster."""

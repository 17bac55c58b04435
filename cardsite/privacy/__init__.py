"""Exporting what the site holds about somebody, and deleting it. Both reach into every app."""

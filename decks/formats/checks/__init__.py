"""The rules of a format, a few to a file. Each looks at a case and returns a check."""

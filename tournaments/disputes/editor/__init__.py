"""The board editor, in which a judge sets up the table of a case."""

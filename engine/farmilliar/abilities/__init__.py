"""Card abilities as trees: their vocabulary, their words and how they are played."""

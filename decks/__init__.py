"""Cards, formats and decks."""

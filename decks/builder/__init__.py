"""Decks, their revisions, and lists as people write them."""

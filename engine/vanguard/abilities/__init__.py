"""Abilities as typed trees, with one interpreter and one renderer."""

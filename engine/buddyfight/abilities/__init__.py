"""Abilities as typed trees, with their interpreter and their wording."""

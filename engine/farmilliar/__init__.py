"""Farmilliar Battle."""

"""Pairing and standings, as plain Python on plain values."""

"""The card library."""

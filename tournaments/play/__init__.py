"""The records of games, and reading them."""

"""Registration, rounds, matches and results."""

"""What every game shares: decisions, randomness, seats and records."""

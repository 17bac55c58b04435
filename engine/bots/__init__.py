"""Computer players, and runs of games between them."""

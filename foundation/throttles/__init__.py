"""How often anybody may do what costs the site something, or guesses at a secret."""

"""Future Card Buddyfight, by the rules before June 2018."""

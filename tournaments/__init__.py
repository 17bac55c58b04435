"""Events, and the games played in them."""

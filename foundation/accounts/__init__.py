"""Users, who may act, and how they sign in."""

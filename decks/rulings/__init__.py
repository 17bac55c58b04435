"""Rules pages and rulings."""

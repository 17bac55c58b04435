"""The count of damage, life or tokens that players keep on a phone at a table."""

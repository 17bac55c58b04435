"""The search box: its syntax, what its keys mean, and the index that answers it."""

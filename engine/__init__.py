"""The games, in plain Python: no Django, no database and no clock."""

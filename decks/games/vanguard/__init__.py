"""Cardfight!! Vanguard on the site: its card fields, sets, formats, card face and board."""

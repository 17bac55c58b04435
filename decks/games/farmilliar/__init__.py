"""Farmilliar Battle on the site: its card fields, format, card face and board. Players add cards to it."""

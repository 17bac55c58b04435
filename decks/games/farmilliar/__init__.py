"""Farmilliar Battle on the site: its card fields, format and card face. Its players make the cards."""

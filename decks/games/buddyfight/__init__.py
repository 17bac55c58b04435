"""Future Card Buddyfight on the site: its card fields, sets, format and card face."""

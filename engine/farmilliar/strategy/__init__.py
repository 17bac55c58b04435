"""How the `standard` bot plays. It sees a view, and judges a card by its figures and trees alone."""

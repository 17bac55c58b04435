"""The visual system, and what all pages share."""

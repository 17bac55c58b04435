"""The owner's view of whether each part of the site is working."""

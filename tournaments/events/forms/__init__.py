"""The forms of the event pages."""

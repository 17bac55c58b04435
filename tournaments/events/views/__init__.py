"""The pages of events, of their entries and of their matches."""

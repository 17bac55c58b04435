"""The lab: many games between bots, to measure a deck or a change to it."""

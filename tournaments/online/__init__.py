"""Games that people and bots play on the site, refereed by the engine."""

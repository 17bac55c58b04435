"""All that the site knows of each game, in a package each."""

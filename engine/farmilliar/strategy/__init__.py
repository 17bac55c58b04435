"""How the bots play. They see a view, and judge a card by its figures and trees alone.

`standard` summons first, plans its attacks before it spends a card on them, keeps a Spell until it is worth a
card, and fights with the weakest attacker that will do, so that one is left for a token. `strong` searches
plays, attacks, and single choices of a target or a card.
"""

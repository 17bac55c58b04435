"""How the bots play Buddyfight.

`standard` values each option in points of life, fills the centre unless an item needs it empty, spends just
enough power on monsters, and keeps Counters for blows that matter. `strong` searches charges, plays, moves,
attacks, and Counters in a battle.
"""

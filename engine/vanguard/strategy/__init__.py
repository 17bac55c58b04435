"""How the bots play Vanguard. They read a view and ability trees, and know no card by name.

`standard` mulligans for its grades, rides up, builds columns that draw the most guardians, and guards when
that is cheap or damage is high. In a Tag Fight it plans a guard over both hands, as far as it sees them, and
makes up what its partner's guard lacks. `strong` searches guards, attacks, the main phase, and rides at the
same grade.
"""

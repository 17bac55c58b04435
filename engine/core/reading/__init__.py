"""What the readers of printed text share: grammars, their parser, and what a reading says.

Each game's `reader` takes a text through four steps:

1. Normalising mends typos and broken markup, drops reminder text that it knows, and splits off the abilities.
2. Parsing finds every meaning that the grammar gives an ability. No phrase skips a word. An ability with two
   meanings is refused, as is one that is too long or takes too many steps, so no text can hang the parser.
3. Linking settles what "it" and "that unit" point to.
4. The engine's own check refuses a tree that it could not play exactly, or not without giving a card away.

The parser is our own. Lark's Earley parser, which also finds every meaning, took 60 times as long on 59
abilities with the same Vanguard grammar.
"""

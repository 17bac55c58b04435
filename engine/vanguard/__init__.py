"""Cardfight!! Vanguard under the classic rules, and Tag Fight. Ids such as V16 are those of the rulebook."""

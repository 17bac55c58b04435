"""Cardfight!! Vanguard under the classic rules. Ids such as V16 are those of `reference.py`."""

"""A regional's round on players' phones, beside online games and a simulation, on a real site on loopback.

Run it as `python -m benchmarks.load`. It starts every server that it uses, and reaches no other.
"""

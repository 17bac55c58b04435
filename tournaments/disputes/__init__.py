"""Cases on matches: statements, evidence, the engine's findings and the judge's decision."""

"""What docs/figures.md is measured with."""

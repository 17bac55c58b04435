"""The `standard` bot: rules of thumb that read a view and ability trees, and know no card by name."""

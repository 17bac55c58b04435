"""`cardsite serve`: the processes of a site, and their supervisor."""

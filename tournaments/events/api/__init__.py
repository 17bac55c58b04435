"""Events in the REST API. What only the staff and its own players may know is under a key `private`."""

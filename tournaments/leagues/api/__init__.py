"""The REST API of seasons, players, teams and claims."""

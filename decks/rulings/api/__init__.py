"""The REST API of rules, rulings and questions."""

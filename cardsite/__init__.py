"""The whole site: settings, URLs, the Celery app, and what combines the apps."""

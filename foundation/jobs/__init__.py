"""Work for Celery workers. A job is a database row; the broker only wakes a worker."""

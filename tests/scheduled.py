from cardsite.celery import app


def run_scheduled(entry):
    """What the scheduler would send for it, found as a worker finds it."""
    app.autodiscover_tasks(force=True)
    app.tasks[app.conf.beat_schedule[entry]["task"]].run()

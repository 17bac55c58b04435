"""The pages of events. They read; every change goes through a service."""

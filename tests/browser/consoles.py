def listen_to(context, complaints):
    """Adds the errors and warnings of all its tabs. A failed request and a breach of the CSP are errors."""
    context.on("console", lambda said: said.type in ("error", "warning") and complaints.append(said.text))
    context.on("weberror", lambda thrown: complaints.append(str(thrown.error)))

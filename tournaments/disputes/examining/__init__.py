"""What a worker does to make a finding's report. Nothing here writes."""

from cardsite.serving.presence import note_sweep
from foundation.jobs.sweeping import AFTER_SWEEP

AFTER_SWEEP.append(note_sweep)

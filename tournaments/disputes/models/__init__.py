from tournaments.disputes.editor.models import Sketch
from tournaments.disputes.models.cases import Case, Decision, Evidence, EvidenceFile, Statement
from tournaments.disputes.models.findings import Finding

__all__ = ["Case", "Decision", "Evidence", "EvidenceFile", "Finding", "Sketch", "Statement"]

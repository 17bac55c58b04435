from django.urls import include, path

from tournaments.disputes.views import cases, decisions, findings, panels
from tournaments.events import hooks

hooks.MATCH_PANELS.append(panels.of_match)
hooks.TABLE_PANELS.append(panels.of_table)
hooks.EVENT_PANELS.append(panels.of_event)
hooks.ORGANISATION_PANELS.append(panels.of_organisation)

_OF_A_CASE = [
    path("", cases.case_page, name="case"),
    path("withdraw/", cases.withdraw, name="case-withdraw"),
    path("reopen/", cases.reopen, name="case-reopen"),
    path("evidence/<int:number>/", cases.evidence_file, name="case-evidence"),
    path("evidence/<int:number>/remove/", cases.remove_evidence, name="case-evidence-remove"),
    path("records/<slug:key>/", findings.record_page, name="case-record"),
    path("records/<slug:key>/verify/", findings.verify, name="case-verify"),
    path("records/<slug:key>/estimate/", findings.estimate, name="case-estimate"),
    path("findings/<int:number>/", findings.finding_page, name="case-finding"),
    path("findings/<int:number>/again/", findings.ask_again, name="case-finding-again"),
    path("decide/", decisions.decide, name="case-decide"),
    path("publish/", decisions.publish, name="case-publish"),
]

urlpatterns = [
    path("cases/", cases.queue, name="cases"),
    path("cases/<slug:code>/", include(_OF_A_CASE)),
    path("matches/<int:pk>/case/", cases.new_case, name="match-case"),
    path("", include("tournaments.disputes.editor.urls")),
]

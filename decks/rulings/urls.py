from django.urls import path, re_path

from decks.cards import hooks
from decks.rulings import keywords
from decks.rulings.views import asking, browsing, editing, files, panels, reference

hooks.CARD_SECTIONS["rulings"] = panels.rulings_section
hooks.PREVIEW_NOTES.append(panels.keyword_notes)
hooks.TEXT_MARKERS.append(keywords.explained)

urlpatterns = [
    path("rules/", reference.first_rules, name="first-rules"),
    re_path(r"^rules/(?P<rule_id>[A-Za-z]\d{1,3})/$", reference.one_rule, name="rule"),
    path("rules/<slug:game>/", reference.rules, name="rules"),
    path("rules/<slug:game>/glossary/", reference.glossary, name="glossary"),
    path("rulings/", browsing.ruling_list, name="rulings"),
    path("rulings/new/", editing.new_ruling, name="ruling-new"),
    path("rulings/import/", files.import_page, name="rulings-import"),
    path("rulings/import/<uuid:pk>/confirm/", files.confirm_preview, name="rulings-confirm"),
    path("rulings/export.csv", files.export, name="rulings-export"),
    path("rulings/questions/", asking.own_questions, name="questions"),
    path("rulings/questions/new/", asking.ask, name="question-new"),
    path("rulings/questions/queue/", asking.queue, name="question-queue"),
    path("rulings/questions/<slug:code>/", asking.question_page, name="question"),
    path("rulings/questions/<slug:code>/withdraw/", asking.withdraw, name="question-withdraw"),
    path("rulings/<slug:slug>/", browsing.ruling_page, name="ruling"),
    path("rulings/<slug:slug>/position.json", browsing.download_position, name="ruling-position"),
    path("rulings/<slug:slug>/edit/", editing.edit_ruling, name="ruling-edit"),
    path("rulings/<slug:slug>/supersede/", editing.supersede, name="ruling-supersede"),
    path("rulings/<slug:slug>/remove/", editing.remove, name="ruling-remove"),
]

from django.urls import path, re_path

from decks.rulings.views import reference

urlpatterns = [
    path("rules/", reference.first_rules, name="first-rules"),
    re_path(r"^rules/(?P<rule_id>[A-Za-z]\d{1,3})/$", reference.one_rule, name="rule"),
    path("rules/<slug:game>/", reference.rules, name="rules"),
    path("rules/<slug:game>/glossary/", reference.glossary, name="glossary"),
]

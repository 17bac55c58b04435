import re
from typing import Any

from django import forms
from msgspec import structs

from decks.cards.models import CardSet
from decks.formats.models import Format
from decks.formats.rules import Quota, Rules, Unity, Zone
from decks.games.registry import GAMES
from foundation.locks import fingerprint
from foundation.ui.forms import ReplacingForm, date_input


class FormatField(forms.ModelChoiceField[Format]):
    def __init__(self, **options: Any) -> None:
        formats = Format.objects.select_related("owner")
        super().__init__(formats, to_field_name="slug", empty_label=None, **options)

    def label_from_instance(self, obj: Format) -> str:
        return obj.name if obj.is_shipped else f"{obj.name} (by {obj.owner or 'a former user'})"


def _count(label: str, initial: int | None, *, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(label=label, initial=initial, required=required, min_value=0, max_value=999)


class FormatForm(ReplacingForm):
    """The parts of the format that it is `like`, each open to change."""

    name = forms.CharField(max_length=80)
    about = forms.CharField(max_length=2000, required=False, widget=forms.Textarea({"rows": 2}))
    sets = forms.CharField(
        label="Single sets",
        max_length=5000,
        required=False,
        help_text="Their codes, as in “TD01, BT01, BT02”.",
    )
    keeps_lists = forms.BooleanField(required=False, initial=True)

    def __init__(self, *args: Any, like: Format, is_new: bool) -> None:
        rules, self.game = like.rules, GAMES[like.game]
        super().__init__(*args)
        self.initial = (
            {} if is_new else {"name": like.name, "about": like.about, "seen": fingerprint(like.as_edited)}
        )
        self.like = rules
        followed = like if is_new and any(like.all_lists) else like.follows
        self.fields["keeps_lists"].label = f"Keep the restriction lists of {followed}"
        self.offers_lists = followed is not None or (is_new and like.is_shipped)
        if self.offers_lists and followed is None:
            self.fields["keeps_lists"].label = f"Follow any restriction lists that {like} gets"
        self.fields["sets"].initial = ", ".join(rules.sets)
        self.fields["eras"] = forms.MultipleChoiceField(
            choices=self.game.eras.items(),
            initial=rules.eras,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields["copies"] = _count("Copies of a name", rules.copies, required=True)
        for each in rules.copies_of:
            self.fields[f"copies-{each.trait}"] = _count(f"For {each.noun}", each.most, required=True)
        self.zones = [zone for zone in rules.zones if not (zone.apart or zone.quotas)]
        quotas = {quota.trait: quota for quota in rules.quotas}
        self.bounded: dict[str, Zone | Quota] = {f"zone-{zone.code}": zone for zone in self.zones}
        self.bounded |= {t: quotas.get(t, Quota(t, noun)) for t, noun in self.game.trait_nouns.items()}
        for key, part in self.bounded.items():
            for end, initial in (("least", part.least or None), ("most", part.most)):
                self.fields[f"{key}-{end}"] = field = _count(end, initial)
                field.widget.attrs["aria-label"] = f"{self._name(part)}: at {end}"
        if self.game.nations:
            self._add_unity(rules.unity)

    def _add_unity(self, unity: Unity | None) -> None:
        noun = unity.noun if unity else "clan"
        self.fields["unity"] = forms.ChoiceField(
            label=f"{noun.capitalize()}s",
            choices=[("", "May mix"), ("one", f"One {noun}"), ("nation", "One clan and its nation's cards")],
            initial="" if unity is None else "nation" if unity.with_nation else "one",
            required=False,
        )

    @staticmethod
    def _name(part: Zone | Quota) -> str:
        name = part.name if isinstance(part, Zone) else part.noun
        return name[0].upper() + name[1:]

    def count_rows(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        return [
            (self._name(part), self[f"{key}-least"], self[f"{key}-most"])
            for key, part in self.bounded.items()
        ]

    def copy_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("copies")]

    def clean_sets(self) -> tuple[str, ...]:
        codes = CardSet.objects.filter(game=self.game.slug).values_list("code", flat=True)
        known = {code.upper(): code for code in codes}
        written = re.findall(r"[^\s,;]+(?: \([^()]*\))?", self.cleaned_data["sets"])
        return tuple(dict.fromkeys(known.get(code.upper(), code) for code in written))

    def arguments(self) -> dict[str, Any]:
        return {key: self.cleaned_data[key] for key in ("name", "about", "keeps_lists")} | {
            "rules": self._rules()
        }

    def _rules(self) -> Rules:
        given, like = self.cleaned_data, self.like
        parts = {
            key: structs.replace(part, least=given[f"{key}-least"] or 0, most=given[f"{key}-most"])
            for key, part in self.bounded.items()
        }
        unity = like.unity or Unity("clan")
        return structs.replace(
            like,
            eras=tuple(given["eras"]),
            sets=given["sets"],
            copies=given["copies"],
            copies_of=tuple(
                structs.replace(each, most=given[f"copies-{each.trait}"]) for each in like.copies_of
            ),
            zones=tuple(parts.get(f"zone-{zone.code}", zone) for zone in like.zones),
            quotas=tuple(
                p for p in parts.values() if isinstance(p, Quota) and (p.least or p.most is not None)
            ),
            unity=structs.replace(unity, with_nation=given["unity"] == "nation")
            if given.get("unity")
            else None,
        )


class ListForm(ReplacingForm):
    starts = forms.DateField(label="In force from", widget=date_input())
    text = forms.CharField(
        label="Restrictions",
        max_length=100_000,
        required=False,
        strip=False,
        help_text="It replaces the list before it, whole.",
        widget=forms.Textarea({"class": "list", "rows": 18, "spellcheck": "false"}),
    )
    keeps_unknown = forms.BooleanField(label="Keep names that the library does not have yet", required=False)

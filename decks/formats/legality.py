"""Whether a deck is legal: one pure function, which gives every problem at once and never guesses."""

from decks.formats.checks import belonging, counts, restricted, zones
from decks.formats.verdicts import Case, Verdict


def judge(case: Case) -> Verdict:
    rules = case.rules
    checks = (
        *(zones.check_zone(case, zone) for zone in rules.zones),
        *(counts.check_quota(case.playing, quota) for quota in rules.quotas),
        counts.check_copies(case),
        *(zones.check_role(case, role) for role in rules.roles),
        *belonging.check_unity(case),
        *belonging.check_flag(case),
        belonging.check_pool(case),
        *restricted.check_list(case),
        *zones.check_strays(case),
    )
    problems = tuple(problem for check in checks for problem in check.problems)
    doubts = [doubt for check in checks for doubt in check.doubts]
    notes = [note for check in checks for note in check.notes]
    return Verdict(
        not problems, not doubts, zones.size_of(case, rules.main), problems, (*doubts, *notes), checks
    )

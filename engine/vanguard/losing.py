"""Losing by damage (V5, T4). It is counted after each damage check and each ability, never within one."""

from engine.vanguard.state import Table


def check_damage(table: Table) -> None:
    lethal = table.mode.lethal_damage
    losers = []
    for team in table.seating.teams:
        if table.team_damage(team[0]) >= lethal:
            losers.append(team[0])
    if losers:
        table.lose(losers, table.mode.rule("V5"), draw_rule="V7")

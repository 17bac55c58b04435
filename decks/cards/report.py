from msgspec import Struct, field


class Remark(Struct, frozen=True):
    file: str
    line: int
    number: str
    name: str
    message: str

    def __str__(self) -> str:
        card = f"{self.number} {self.name}".strip()
        return f"{self.file}, line {self.line}: {card + ': ' if card else ''}{self.message}"


class ImportReport(Struct):
    """The three counts are of printings."""

    created: int = 0
    updated: int = 0
    unchanged: int = 0
    repaired: list[Remark] = field(default_factory=list)
    rejected: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)  # probably wrong, or not used
    unread_columns: list[str] = field(default_factory=list)
    dry_run: bool = False

    def __add__(self, other: "ImportReport") -> "ImportReport":
        return ImportReport(
            self.created + other.created,
            self.updated + other.updated,
            self.unchanged + other.unchanged,
            self.repaired + other.repaired,
            self.rejected + other.rejected,
            self.warnings + other.warnings,
            list(dict.fromkeys(self.unread_columns + other.unread_columns)),
            self.dry_run or other.dry_run,
        )

    def lines(self) -> list[str]:
        return [
            *(f"Repaired: {remark}" for remark in self.repaired),
            *(f"Note: {remark}" for remark in self.warnings),
            *(f"Rejected: {remark}" for remark in self.rejected),
            *([f"Columns not read: {', '.join(self.unread_columns)}."] if self.unread_columns else []),
            f"{'Dry run. ' if self.dry_run else ''}Printings: {self.created} created, "
            f"{self.updated} updated, {self.unchanged} unchanged. "
            f"Repaired: {len(self.repaired)}. Rejected: {len(self.rejected)}.",
        ]

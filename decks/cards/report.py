from msgspec import Struct, field


class Remark(Struct, frozen=True):
    file: str
    line: int
    name: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.name + ': ' if self.name else ''}{self.message}"


class ImportReport(Struct):
    """The three counts are of printings."""

    created: int = 0
    updated: int = 0
    unchanged: int = 0
    repaired: list[Remark] = field(default_factory=list)
    rejected: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)  # imported as written, but probably wrong
    dry_run: bool = False

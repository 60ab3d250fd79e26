"""The one error that users see: it names the file, the place and the cause."""


class Refusal(Exception):
    """Input that blockdesk will not guess at. Commands show it with no traceback and exit with status 2."""

    def __init__(self, message: str, *, source: str | None = None, line: int | None = None, where: str | None = None):
        super().__init__(message)
        self.message = message
        self.source = source
        self.line = line
        self.where = where or (None if line is None else f"line {line}")

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.source, self.where) if part)
        return f"{place}: {self.message}" if place else self.message

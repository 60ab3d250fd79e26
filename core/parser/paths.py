"""Files and folders on disk, as input files."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from ..records.errors import Refusal
from ..records.limits import MAX_FILE_BYTES
from ..records.report import InputFile

_HIDDEN = (".", "~$", "Thumbs.db", "desktop.ini")


def read_paths(paths: Iterable[Path], skipping: Collection[Path] = ()) -> Iterator[InputFile | Refusal]:
    """A folder gives every file under it, but for hidden ones and the resolved paths in `skipping`."""
    for path in paths:
        files = _files_under(path, skipping) if path.is_dir() else [path]
        if not files:
            yield Refusal("the folder holds no files", source=str(path))
        yield from map(_read, files)


def _files_under(folder: Path, skipping: Collection[Path]) -> list[Path]:
    files = []
    for path in folder.rglob("*"):
        hidden = any(part.startswith(_HIDDEN) for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden and not (skipping and path.resolve() in skipping):
            files.append(path)
    return sorted(files)


def _read(path: Path) -> InputFile | Refusal:
    """Reads one byte past the limit at most, which is enough for a parser to refuse the file."""
    name = str(path).encode(errors="replace").decode()
    try:
        # Asking for the whole limit would reserve that much memory for each small file.
        size = min(path.stat().st_size, MAX_FILE_BYTES) if path.is_file() else MAX_FILE_BYTES
        with path.open("rb") as file:
            return InputFile(name, file.read(size + 1))
    except OSError as error:
        return Refusal(f"it could not be opened: {error.strerror}", source=name)

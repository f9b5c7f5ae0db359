"""What commands give: DataFrames that also know what was found."""

import functools
import html
import json
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from siglogic.errors import Error, FileError, UsageError
from siglogic.figures import Figure, Report, _Easel

if TYPE_CHECKING:
    from siglogic.model import Model


class Result(pd.DataFrame):
    """A command's table. Whatever is derived from it is a plain DataFrame.

    Attributes:
        findings: What was found, in a few sentences.
        notes: What was assumed, sampled or cut short. Each is also issued as a `Note` warning.
        holds: False where the command answers a question and the answer is "no".
        text: What the command gives that is no table, or None.
    """

    _metadata = ["findings", "notes", "holds", "tables", "text", "_easel"]

    findings: list[str]
    notes: list[str]
    holds: bool
    text: str | None
    _easel: _Easel | None
    _read_tables: Callable[[], dict[str, pd.DataFrame]]

    @functools.cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Further tables by name, such as the unperturbed run of a screen."""
        return self._read_tables()

    @property
    def figures(self) -> list[str]:
        """The names of the figures that suit this result, the main one first."""
        return [] if self._easel is None else self._easel.names()

    def figure(
        self, name: str | None = None, output: str | os.PathLike[str] | None = None
    ) -> Figure:
        """Draws one of `figures`, and writes it to `output` (.svg, .png or .pdf) if given."""
        return self._required_easel().figure(name, output)

    def report(self) -> Report:
        """The page that the option `report` writes."""
        return self._required_easel().report()

    def _required_easel(self) -> _Easel:
        if self._easel is None:
            raise UsageError(
                "a result can't be drawn once it has been pickled; pickle its figure() or "
                "report() along with it"
            )
        return self._easel

    def _repr_html_(self) -> str | None:
        table = super()._repr_html_()  # type: ignore[misc]
        if table is None:
            return None
        sentences, image = [*self.findings], ""
        try:
            image = self.figure()._as_image() if self.figures else ""
        except Error as fault:
            sentences.append(f"No picture: {fault}")
        return "".join([*(f"<p>{html.escape(text)}</p>" for text in sentences), image, table])


class Revision(Result):
    """The changes that `revise` made. As an input, it stands for its model.

    Attributes:
        model: The revised model.
    """

    _metadata = [*Result._metadata, "model"]

    model: "Model"


class Fit(Result):
    """The edges or parameters that `fit` found. As an input, it stands for its model.

    Attributes:
        model: The fitted model.
        files: The content of the fit's folder, by file name.
    """

    _metadata = [*Result._metadata, "model", "files"]

    model: "Model"
    files: dict[str, bytes]

    @property
    def summary(self) -> dict[str, Any]:
        """The figures of summary.json, such as "mse" and "held_out_mse", and the options."""
        return dict(json.loads(self.files["summary.json"]))

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Writes the fit's folder, as `output` does. The folder must be new or empty."""
        target = Path(folder)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
                draft = Path(scratch, "fit")
                draft.mkdir()
                for name, content in self.files.items():
                    (draft / name).write_bytes(content)
                draft.rename(target)
        except OSError as fault:
            message = f"cannot write {target}: {fault.strerror}; name a new or empty folder"
            raise FileError(message, str(target)) from None

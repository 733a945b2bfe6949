"""Gives an embryo a label of the lab's own."""

from sqlite_utils import Database

from edgecount.domain.recordings import Embryo
from edgecount.errors import EditError
from edgecount.log import embryos


def set_label(db: Database, embryo: Embryo, text: str) -> None:
    """Empty text removes it."""
    for other in embryos.known_as(db, text) if text else ():
        if other != embryo:
            raise EditError(f"{text!r} already stands for {other.name}. Give another label.")
    embryos.set_label(db, embryo.id, text or None)

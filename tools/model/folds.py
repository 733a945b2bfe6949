"""The split of the real stills that training and scoring share."""

FOLDS = 3


def fold_of(embryo: str) -> int:
    """By the number in the embryo's name, so that all its stills stay together."""
    return int("".join(filter(str.isdigit, embryo))) % FOLDS

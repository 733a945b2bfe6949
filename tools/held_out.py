"""The split of the real stills that training and scoring share."""


def is_held_out(embryo: str) -> bool:
    """Every fifth embryo by its number (b005, b010 and so on) is never trained on."""
    return embryo.endswith(("0", "5"))

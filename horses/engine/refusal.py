"""The answer to something that the rules don't allow."""


class Refusal(Exception):
    """Its message is for the player; `field` names the input at fault, if one is."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field

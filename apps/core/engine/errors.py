class Refusal(Exception):
    """The user's input or request cannot be used. The message names the cause and the way out.

    Pages show it and commands print it, so it is never a place for a server path or a traceback.
    """

    def __init__(self, message: str, *, code: str = "refused") -> None:
        super().__init__(message)
        self.message = message
        self.code = code

"""Failures that a user can act on. Each message is one line: the cause, then the remedy."""


class EdgecountError(Exception):
    """The command line prints these without a traceback."""


class FolderError(EdgecountError):
    """The camera's folder cannot be used."""


class PicturesError(EdgecountError):
    """An array does not hold frames."""


class SettingsError(EdgecountError):
    """A setting is unknown, or has an impossible value."""


class LogError(EdgecountError):
    """The log cannot be opened, or does not hold what was asked for."""


class PassingLogError(LogError):
    """The log cannot be written just now, as when its disk is full."""


class DamagedLogError(LogError):
    """It takes the log's path, and the damage."""

    def __str__(self) -> str:
        return (
            f"{self.args[0]} is damaged, or is not a log: {self.args[1]}. Stop the watcher and run "
            "`edgecount restore` with a sound backup, or give --db another file."
        )


class EditError(EdgecountError):
    """What a person asked to record is impossible."""


class LabelsError(EdgecountError):
    """A lab's labels cannot be read, or fit none of its pictures."""


class TrainingError(EdgecountError):
    """A model cannot be trained as asked."""


class ModelError(EdgecountError):
    """A model folder is missing or damaged."""


class BackendError(EdgecountError):
    """A back end cannot start, or failed while it ran."""


class OutputError(EdgecountError):
    """A result cannot be written where it was asked for."""

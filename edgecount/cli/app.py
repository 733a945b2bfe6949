"""The `edgecount` command. Commands import heavy libraries only when they run."""

import gc
import os
import sys
import warnings
from contextlib import redirect_stdout

import typer
from typer import Option

from edgecount.cli import backup, count, doctor, edits, evaluate, export, status, train, watch
from edgecount.cli.terminal import printable, show_messages
from edgecount.errors import EdgecountError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command, example in (
    (watch.watch, "watch /frames --interval 15"),
    (export.export, "export dish3 --out dish3.html"),
    (status.status, "status --json"),
    (edits.set_start, "set-start dish3 --at '2026-03-02 14:30'"),
    (edits.correct, "correct dish3/well7 t3 --frame 152 --by AB"),
    (edits.dismiss, "dismiss dish3/well7 reverse-cleavage --by AB"),
    (edits.split, "split dish3/well7 --frame 152 --by AB"),
    (edits.merge, "merge dish3/well7 'dish3/well7#2' --by AB"),
    (edits.label, "label dish3/well7 E-0412"),
    (edits.erase, "erase dish3/well7"),
    (count.recount, "recount dish3 --model our-model --dry-run"),
    (backup.backup, "backup /mnt/backups --keep 30"),
    (backup.restore, "restore"),
    (doctor.doctor, "doctor"),
    (count.count, "count well7/frame120.jpg"),
    (evaluate.evaluate, "evaluate /recordings --labels times.xlsx --page scores.html"),
    (train.train, "train /recordings --labels times.xlsx --out our-model --minutes 30"),
    (doctor.build_engine, "build-engine"),
    (watch.demo, "demo --keep demo-dish"),
):
    app.command(epilog=f"Example: edgecount {example}")(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"edgecount {version('edgecount')}")
        raise typer.Exit


@app.callback(epilog="Example: edgecount demo")
def _edgecount(
    _: bool = Option(False, "--version", callback=_show_version, help="Show the version."),
) -> None:
    """Times the development of embryos in time-lapse pictures. For research use only."""


def _tune_process() -> None:
    """The Python API leaves all this alone, because the process is its caller's."""
    for name, value in {
        # Frames run side by side, and these libraries' own threads would only get in the way.
        "OPENBLAS_NUM_THREADS": "1",
        "OPENCV_FOR_THREADS_NUM": "1",
        # A bad file is reported once, by its name.
        "OPENCV_LOG_LEVEL": "SILENT",
        "OPENCV_FFMPEG_LOGLEVEL": "-8",
    }.items():
        os.environ.setdefault(name, value)
    warnings.filterwarnings("ignore", module=r"PIL\.")
    # Imports and each commit make many small objects, and few cycles.
    gc.set_threshold(50_000)


def main() -> None:
    _tune_process()
    show_messages()
    try:
        # Closed here, so that a full disk or a closed pipe is reported like any other failure.
        with (
            open(1, "w", encoding="utf-8", errors="backslashreplace", closefd=False) as stdout,
            redirect_stdout(stdout),
        ):
            app(prog_name="edgecount")
    except EdgecountError as error:
        sys.exit(f"edgecount: {printable(str(error))}")
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        cause = printable(f"Cannot use {error.filename or 'the output'}: {error.strerror}")
        sys.exit(f"edgecount: {cause}. Check the path, its permissions and the free space.")
    finally:
        gc.freeze()  # Collecting at exit would take a tenth of a short command's time.

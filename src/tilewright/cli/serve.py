"""serve."""

import sys
import threading
import webbrowser

import click

from tilewright.cli import terminal


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8360, show_default=True, help="0 takes any."
)
@click.option(
    "--browser/--no-browser", default=None, help="Open the page.  [default: on a terminal]"
)
def serve(port: int, browser: bool | None) -> None:
    """Serve the workbench and the Spectre playground, on this machine only."""
    from tilewright.web import app

    def ready(address: str) -> None:
        print(address, flush=True)
        terminal.note("Tilewright is at that address. Ctrl-C stops it.")
        if sys.stdout.isatty() if browser is None else browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    app.serve(port, ready)

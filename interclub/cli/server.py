"""`interclub serve` and `interclub demo`."""

import click


@click.command()
def serve() -> None:
    """Serve."""


@click.command()
def demo() -> None:
    """Demo."""

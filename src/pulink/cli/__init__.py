"""The `pulink` command. Subcommands import what they need when they run, so help is instant."""

from typing import Any

import click

from pulink.cli.inspect import inspect
from pulink.cli.predict import predict
from pulink.cli.query import query
from pulink.cli.recommend import recommend
from pulink.cli.run import run
from pulink.errors import explanation
from pulink.startup import checked_output, relax_garbage_collector


class _Commands(click.Group):
    """Turns a fault in the user's input, files or machine into one line and exit status 1."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with checked_output():
                return super().invoke(ctx)
        except (BrokenPipeError, click.ClickException):
            raise  # click ends quietly on the first, as `| head` expects
        except Exception as error:
            if message := explanation(error):
                raise click.ClickException(message) from None
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pulink")
def main() -> None:
    """Rank the missing links of a network by positive-unlabeled learning."""
    relax_garbage_collector()


main.add_command(inspect)
main.add_command(predict)
main.add_command(query)
main.add_command(recommend)
main.add_command(run)

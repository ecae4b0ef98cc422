"""Pages of the manual whose tables and figures come from a run, not from a keyboard."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from pulink.files import atomic, write_text


def write_page(page: Path, results: Path) -> None:
    """Write `page` from its template, filling in `table(name)` and `figure(name, alt)`."""
    template = f"templates/{page.name}"

    def table(name: str) -> str:
        return (results / f"{name}.md").read_text(encoding="utf-8").strip()

    def figure(name: str, alt: str) -> str:
        copy = f"generated/{name.replace('/figures/', '/').replace('/', '_')}.png"
        with atomic(page.parent / copy) as scratch:
            scratch.write_bytes((results / f"{name}.png").read_bytes())
        return f"![{alt}]({copy})"

    pages = Environment(loader=FileSystemLoader(page.parent), keep_trailing_newline=True)
    pages.globals.update(table=table, figure=figure)
    notice = f"<!-- Written by `make docs` from {template}. Edit that file. -->\n"
    write_text(page, notice + pages.get_template(template).render())

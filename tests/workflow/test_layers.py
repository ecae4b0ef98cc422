import re
from pathlib import Path

from pulink.digest import PACKAGE


def test_imports_follow_the_layers_in_the_manual():
    page = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text()
    rows = re.findall(r"^\| (`.*?) \|", page.split("## Packages")[1].split("## ")[0], re.MULTILINE)
    layer = {name: at for at, row in enumerate(rows) for name in re.findall(r"`(\w+)`", row)}
    for file in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for used in set(re.findall(r"from pulink\.(\w+)", file.read_text())) - {own}:
            assert layer[used] < layer[own] or layer[used] == 0, f"{file} imports {used}"

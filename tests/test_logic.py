import pytest

from pulink import digest, logic
from pulink.logic import code_stamp, same_logic

FILES = {
    "__init__.pyi": "",
    "score.py": '''
"""Scores."""
from numpy import log
from pulink.parts import SCALE, shared
from pulink import helpers

def score(x: int, power=2) -> float:
    """The score."""
    from pulink.late import offset
    if x < 0:  # a comment
        raise ValueError("negative")
    report(f"scoring {x} now", "Scoring")
    return log(SCALE * shared(x)["degree"] ** power) + helpers.one() + offset()

def validate(x):
    return score(x) > 0.5
''',
    "parts/__init__.py": "from pulink.parts.inner import SCALE, shared",
    "parts/inner.py": """
SCALE, OTHER = 3, 4
UNUSED = 5
TABLE = {}
TABLE["degree"] = 6
def shared(x): return TABLE
@overload(shared)
def compiled(x): return 7
""",
    "helpers.py": "def one(): return 8",
    "late.py": "def offset(): return 9",
}


@pytest.fixture
def holds_after(tmp_path, monkeypatch):
    def write(old="", new=""):
        for name, text in FILES.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text.replace(old, new))
        forget()

    def forget():
        for function in (*vars(digest).values(), *vars(logic).values()):
            getattr(function, "cache_clear", bool)()

    def holds(old, new):
        assert sum(text.count(old) for text in FILES.values()) == 1
        write()
        stamp = code_stamp("pulink.score.score")
        write(old, new)
        return same_logic(stamp, "pulink.score.score")

    monkeypatch.setattr(digest, "PACKAGE", tmp_path)
    yield holds
    forget()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Scores.", "Other words."),
        ('    """The score."""\n', ""),
        ("# a comment", "\n\n"),
        ('"negative"', 'f"{x} is below zero"'),
        ('f"scoring {x} now", "Scoring"', '"at work", "Ranking"'),
        ("x: int", "x: float"),
        ("> 0.5", "> 0.9"),
        ("UNUSED = 5", "UNUSED = 50"),
        ("def validate", "import os\ndef describe(): pass\ndef validate"),
    ],
)
def test_what_cannot_change_a_result_does_not_count(holds_after, old, new):
    assert holds_after(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("power=2", "power=3"),
        ("x < 0", "x <= 0"),
        ('(x)["degree"]', '(x)["weight"]'),
        ("from numpy import log", "from numpy import log2 as log"),
        ("= 3, 4", "= 3.0, 4"),
        ("= 6", "= 60"),
        ("return 7", "return 70"),
        ("return 8", "return 80"),
        ("return 9", "return 90"),
    ],
)
def test_all_that_can_change_a_result_counts(holds_after, old, new):
    assert not holds_after(old, new)


def test_a_stamp_of_another_form_does_not_hold():
    assert not same_logic("0123456789abcdef", "pulink.seeds")

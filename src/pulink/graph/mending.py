"""Undoing what other programs do to a whole column of ids."""

import pyarrow.compute as pc

from pulink.delimited.separators import NAMES
from pulink.graph.listing import Listing


def mend_line_ends(listing: Listing) -> None:
    """A spreadsheet that expects another separator pads each line with it: `a,b;;`."""
    mark = listing.targets[0].as_py()[-1]
    if mark not in ";," or pc.ends_with(listing.sources, mark).true_count:
        return
    if not pc.ends_with(listing.targets, mark).false_count:
        listing.targets = pc.replace_substring_regex(listing.targets, f"([^{mark}]){mark}+$", r"\1")
        listing.notes.append(f"Dropped the {NAMES[mark]} that follows a link.")


def mend_float_ids(listing: Listing) -> None:
    """pandas may save one end as 7.0 throughout, and the other as 7."""
    ends = [listing.sources, listing.targets]
    for floats in ends:
        if len(floats) >= 10 and floats[0].as_py().endswith(".0"):
            cut = pc.replace_substring_regex(floats, r"^(\d+)\.0$", r"\1")
            mended = [cut if end is floats else end for end in ends]
            checks = [pc.ends_with(floats, ".0"), *map(pc.ascii_is_decimal, mended)]
            if all(pc.all(check).as_py() for check in checks):
                listing.sources, listing.targets = mended
                listing.notes.append("Read ids such as 7.0, which fill one column, as 7.")

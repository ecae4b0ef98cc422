from pulink.io.formats.detect import is_table  # noqa: F401

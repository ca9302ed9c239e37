"""Keeps users' text from running when a spreadsheet opens a CSV file."""


def never_a_formula(text: str) -> str:
    """A spreadsheet would run text that starts like a formula; a leading quote keeps it text."""
    if not text.startswith(("=", "+", "-", "@", "\t", "\r")):
        return text
    is_number = text.lstrip("+-").rstrip("*").replace(".", "", 1).isdecimal()
    return text if is_number or len(text) == 1 else f"'{text}"

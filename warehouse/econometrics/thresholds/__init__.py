"""Hansen's threshold regression."""

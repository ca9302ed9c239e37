"""One reader for every input: files as people save them in, typed tables out."""

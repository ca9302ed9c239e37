import io
import os
from dataclasses import dataclass
from itertools import count

import openpyxl
import pytest

from warehouse.reading.inputs import Inputs, read_inputs
from warehouse.study import parse_study


@dataclass
class Read:
    inputs: Inputs

    @property
    def problems(self):
        return "\n".join(map(str, self.inputs.problems))

    def table(self, name):
        assert not self.problems
        return (self.inputs.tables | self.inputs.extra)[name]

    def rows(self, name, columns=""):
        table = self.table(name)
        names = columns.split() or table.column_names
        return list(zip(*(table[column].to_pylist() for column in names), strict=True))

    def column(self, name, column):
        return self.table(name)[column].to_pylist()

    def set_aside(self):
        return [dict(origin.rows_set_aside) for origin in self.inputs.origins]

    def everything(self):
        """All that a build would publish or log."""
        tables = [*self.inputs.tables.values(), *self.inputs.extra.values()]
        described = [(origin.columns, origin.notes) for origin in self.inputs.origins]
        return str([[table.to_pydict() for table in tables], described, self.problems])


def write_files(data, files):
    for name, content in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.fixture(scope="session")
def write():
    return write_files


@pytest.fixture
def read(tmp_path):
    """Reads `files`, given by their path under data/, with `inputs` as in study.yml."""
    numbers = count()

    def read(files, inputs="{}"):
        data = tmp_path / str(next(numbers)) / "data"
        write_files(data, files)
        return Read(read_inputs(data, parse_study(f"inputs: {inputs}").inputs))

    return read


@pytest.fixture(scope="session")
def workbook():
    """The bytes of an XLSX with these sheets. `edit` is given the first."""

    def workbook(edit=None, **sheets):
        book, file = openpyxl.Workbook(), io.BytesIO()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if edit:
            edit(book.worksheets[0])
        book.save(file)
        return file.getvalue()

    return workbook


@pytest.fixture(scope="session")
def rounds():
    """How many seeds each seeded test tries."""
    return int(os.environ.get("GRADMART_FUZZ_ROUNDS", 40))

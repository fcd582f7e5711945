import re
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import pytest
from python_calamine import CalamineWorkbook

from interclub.core.files.writing import MAX_WIDTH, write_workbook


@pytest.mark.parametrize("text", ["=1+1", "<r>a & b</r>", " a\x01_x000D_ <b>&\n", "https://example.org", "007"])
def test_text_in_a_workbook_stays_text(text):
    book = CalamineWorkbook.from_filelike(BytesIO(write_workbook({"Sheet": [["Name"], [text]]})))
    assert book.get_sheet_by_index(0).to_python() == [["Name"], [text]]


def test_a_column_fits_its_longest_cell_up_to_a_limit():
    rows = [["No", "Day", "Note"], [1, date(2027, 1, 1), "long " * 100], [None]]
    sheet = ZipFile(BytesIO(write_workbook({"Sheet": rows}))).read("xl/worksheets/sheet1.xml").decode()
    assert re.findall(r'<col [^>]*width="(\d+)', sheet) == ["6", "14", str(MAX_WIDTH)]

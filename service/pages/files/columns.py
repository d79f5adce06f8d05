"""The part of a preview's form in which a person chooses a sheet's columns. It serves any kind of sheet."""

from service.pages import forms
from service.pages.shown_page import parameters
from service.usecases.files.choices import Choices


def sheet_choices() -> Choices:
    """Read the fields of `files/columns.html`. The columns count as stated only once one of them has been changed."""
    picked = ",".join(
        f"{field}={name.removeprefix('column-')}"
        for name, field in parameters().items()
        if name.startswith("column-") and field
    )
    sheet, changed = forms.optional_text("sheet"), picked != parameters().get("shown_columns", "")
    if sheet != forms.optional_text("shown_sheet"):  # the other fields were for another sheet
        return Choices(sheet=sheet, columns=None, header_line=None)
    columns = (picked or None) if changed else forms.optional_text("columns")
    return Choices(sheet=sheet, columns=columns, header_line=forms.optional_whole("header_line"))

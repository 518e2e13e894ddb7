"""The report drawn by Qt, for the PDF and the window's preview. No text here is read as markup."""

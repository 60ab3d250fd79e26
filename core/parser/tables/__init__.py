"""CSV, TSV and workbooks: the long table, the nights-across grid and the reservation list."""

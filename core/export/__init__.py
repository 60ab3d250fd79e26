"""Results as JSON, CSV, a workbook or a terminal table."""

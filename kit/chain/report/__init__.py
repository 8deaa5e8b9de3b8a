"""The desk report: an offline page and a workbook, for the whole run or cut by area or store."""

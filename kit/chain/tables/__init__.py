"""A CSV, workbook or Parquet file to rows by heading."""

"""How much input is taken. Each limit is well above real use, and past it comes a refusal by name."""

MAX_LOG_BYTES = 8 * 2**30
MAX_LOG_ROWS = 100_000_000
MAX_STORE_ROWS = 1_000_000  # of one store, in one run
MAX_WEEK_ROWS = 10_000  # of one store, in one week
MAX_TABLE_BYTES = 256 * 2**20  # notes, facts, stores and answers, which are held in memory
MAX_TABLE_ROWS = 2_000_000
MAX_UNPACKED_BYTES = 2**30  # a workbook's parts together
MAX_SHARED_PART_BYTES = 128 * 2**20  # a workbook's strings or styles, which are held in memory
MAX_SHEET_CELLS = 25_000_000  # from A1 to its last row and column
MAX_LINE_LENGTH = 100_000
MAX_COLUMNS = 500
MAX_NOTE_LENGTH = 5_000
HEADER_WITHIN = 50  # rows from the top

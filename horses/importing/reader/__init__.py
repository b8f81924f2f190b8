"""A program that reads one pasted table or uploaded file, under a cap on memory and time.

A few hundred bytes of a workbook can claim a billion cells, and calamine sets aside memory for
whatever is claimed. So `web/common/uploads.py` runs this in a process that can be lost.
"""

MOST_MEMORY_BYTES = 256 * 2**20
# Of the processor's time, so that a busy computer doesn't refuse an ordinary sheet.
MOST_WORK_S = 5
NOT_A_SHEET = (
    "That file can't be read as a sheet. Save it as CSV, xlsx or ods, with no password, "
    "or copy its cells and paste them."
)

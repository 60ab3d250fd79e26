"""One block: what would its contract charge, and what is saved for it?"""

from dashboard.desk.block import show_block_page

show_block_page()

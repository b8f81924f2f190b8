"""From an organiser's own sheet, as rows of cells, to a card.

`table` finds the columns, `entries` reads each row, `fields` puts the horses in their places, and
`merging` lays those over the card that there is. Whatever is in doubt goes to an `Interview`.
"""

"""From an organiser's own sheet to a card.

`entries` reads each row, `races` sorts them, `fields` puts the horses in their places, and
`merging` lays those over the card that there is.
"""

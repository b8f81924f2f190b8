"""The patterns on a jockey's silks. Each is drawn in templates/macros/horse.html."""

PATTERNS = ("hoops", "stripes", "sash", "chevrons", "spots", "quarters", "diamond", "star")

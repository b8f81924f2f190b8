// Redraws the silks as they are chosen.

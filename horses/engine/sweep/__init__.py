"""A sweepstake on an outside race: who is in it, the deal, and who gets what."""

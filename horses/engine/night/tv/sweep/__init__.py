"""A sweepstake on a race on TV: who is in it, the deal, and who gets what."""

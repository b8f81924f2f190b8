"""The pages of a race on TV, and of its sweepstake."""

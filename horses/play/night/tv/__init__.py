"""What the host does for a race on TV, and for its sweepstake."""

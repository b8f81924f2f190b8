"""What a fundraiser adds: sales, claims, chips, and the sums of real money."""

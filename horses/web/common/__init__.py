"""What every area's views use."""

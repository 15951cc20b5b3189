"""What the measuring scripts in tools share."""

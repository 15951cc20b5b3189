"""What tools/regress, tools/compare and tools/plot share."""

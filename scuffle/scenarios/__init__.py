"""Files into sheets, and sheets into files."""

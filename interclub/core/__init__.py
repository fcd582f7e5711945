"""What every feature builds on. It knows no league."""

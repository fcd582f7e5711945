"""What anybody may see of the league."""

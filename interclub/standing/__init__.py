"""What keeps clubs and players out, across the league and the events: bans, dues and hidden ratings."""

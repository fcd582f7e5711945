"""Match day in the hall: the person in charge, the clocks, and the games that the host owes."""

"""Complaints, appeals, objections and sanctions. A feature above says what they are about, as a `Forum`."""

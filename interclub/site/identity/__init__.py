"""The league's name, logo, currency, time zone and words."""

"""An invented league in mid-season, to try the product on."""

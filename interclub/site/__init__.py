"""What draws on all features: public pages, APIs, exports, the page cache and personal data."""

"""The clubs' ledgers, statements and bank files."""

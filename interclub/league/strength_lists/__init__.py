"""The clubs' strength lists, with loans and additions."""

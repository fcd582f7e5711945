"""Who may enter what, and the divisions that follow."""

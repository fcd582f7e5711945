"""What leaves the product as a document: PDFs and mail."""

"""What the pages ask the warehouse. Each function takes a connection first."""

"""What commands and pages ask the warehouse. Each function takes a connection first, and none imports polars."""

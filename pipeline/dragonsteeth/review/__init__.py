"""What the machine could not settle, and the custodian's ways of settling it."""

"""What the custodian has decided, kept as hand-editable TOML."""
